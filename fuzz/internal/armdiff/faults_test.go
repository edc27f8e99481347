package armdiff

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	stored "github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// TestEachStoredBugHasItsOwnCause asks what wrong code would be called on each release, so it needs none of them.
func TestEachStoredBugHasItsOwnCause(t *testing.T) {
	paths, err := filepath.Glob("../../../corpus/arm/*.ll")
	require.NoError(t, err)
	causes := map[string]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		c, err := stored.Parse(path, string(text))
		require.NoError(t, err)
		if len(c.Findings) == 0 || c.Findings[0].Verdict != verdict.LLVMWrong {
			continue
		}
		cause := c.Findings[0].Cause
		assert.False(t, causes[cause], "%s shares its cause", path)
		causes[cause] = true

		m, err := ir.Parse(path, c.Body)
		require.NoError(t, err)
		batch := &differ.Batch{Module: m, Funcs: m.Definitions(), Config: llvm.Config{Triple: m.Triple}}
		require.NoError(t, differ.Retarget(m, batch.Config))
		all, err := newTargets(batch.Config)
		require.NoError(t, err)
		results := make([]verdict.Result, 1)
		selected, _ := selectAll(batch, all, results)
		s := suspect{batch.Funcs[0], selected[0], all.of(batch.Funcs[0]).IsThumb()}
		for _, major := range corpus.Majors(c.Bad) {
			assert.Equal(t, cause, causeOfWrongCode(s, major, &results[0]), "%s on %d", path, major)
		}
		for _, major := range corpus.Majors(c.Good) {
			assert.Empty(t, causeOfWrongCode(s, major, &results[0]), "%s on %d", path, major)
		}
	}
	assert.NotEmpty(t, causes)
}

// These reach a hazard of LLVM's selector by a way that Go's does not take.
func TestFaultsAreNamedWithoutTheirHazard(t *testing.T) {
	for cause, body := range map[string]string{
		causePackSign:    "%a = and i32 %x, -65536\n%b = ashr i32 %x, 18\n%r = or i32 %a, %b",
		causeSplitLost:   "%a = mul i32 %x, -296\n%b = lshr i32 %x, 5\n%c = and i32 %b, 510\n%r = add i32 %a, %c",
		causeSharedSplit: "%a = mul i32 %x, 6\n%b = sub i32 0, %a\n%c = icmp eq i32 0, %b\n%r = select i1 %c, i32 0, i32 %b",
		causeShiftReplaced: "%a = mul i32 %x, 33361408\n%b = shl i32 %a, 2\n%c = getelementptr i8, ptr %p, i32 %b\n" +
			"%d = load i32, ptr %c\n%r = mul i32 %d, 33361408",
		"": "%a = mul i32 %x, 6\n%b = lshr i32 %a, 26\n%c = getelementptr i8, ptr %p, i32 %b\n%r = load i32, ptr %c",
	} {
		m, err := ir.Parse("test.ll", "define i32 @f(ptr %p, i32 %x) {\n"+body+"\nret i32 %r\n}")
		require.NoError(t, err)
		assert.Equal(t, cause, causeOfWrongCode(suspect{f: m.Funcs[0]}, 22, &verdict.Result{}))
	}
}

func TestSteadyShape(t *testing.T) {
	for shape, want := range map[string]string{
		"inttoptr ptrtoint sub": "sub", "ashr lshr or shl zext": "lshr or shl", "": "moves", "trunc": "moves",
	} {
		assert.Equal(t, want, steadyShape(shape))
	}
}
