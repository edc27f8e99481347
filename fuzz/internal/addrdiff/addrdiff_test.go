package addrdiff_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrdiff"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrgen"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const corpus = "../../../corpus/addrmode/"

var component addrdiff.Component

func TestProbesAgreeOnEveryTarget(t *testing.T) {
	for _, triple := range addrgen.Triples() {
		facts := 0
		for _, r := range judgetest.File(t, component, llvmtest.Release(t), llvm.Config{Triple: triple}, corpus+"probes.ll") {
			mode := r.Facts["mode"]
			assert.Equal(t, mode.Total, mode.Agreed, "@%s on %s: %s", r.Function, triple, r.Detail)
			if facts += mode.Total; r.Verdict != verdict.Agree {
				assert.Equal(t, verdict.LLVMWrong, r.Verdict, "@%s on %s: %s", r.Function, triple, r.Detail)
				assert.Contains(t, r.Cause, "inbounds", "@%s on %s: %s", r.Function, triple, r.Detail)
			}
		}
		assert.Greater(t, facts, 25, triple)
	}
}

func TestKnownBugs(t *testing.T) {
	// The limit is CPU time, so a loaded machine does not reach it.
	release := llvmtest.Release(t).WithPatience(time.Second)
	for file, want := range map[string]verdict.Outcome{
		"inbounds-reordered.ll":        {Verdict: verdict.LLVMWrong, Kind: verdict.NewPoison, Cause: "inbounds kept although index and offset are reordered"},
		"unmerge-sink-hang.ll":         {Verdict: verdict.LLVMCrash, Kind: string(llvm.Hang), Cause: "gep unmerging and address sinking undo each other"},
		"erased-ext-in-use.ll":         {Verdict: verdict.Agree},
		"sunk-address-reused-early.ll": {Verdict: verdict.Agree},
	} {
		got := judgetest.File(t, component, release, llvm.Config{}, corpus+file)[0]
		assert.Equal(t, want, verdict.Outcome{Verdict: got.Verdict, Kind: got.Kind, Cause: got.Cause}, file)
	}
}

func TestFaultsOfUnmodelledRewritesAreNamed(t *testing.T) {
	release := llvmtest.Release(t)
	for file, cause := range map[string]string{
		"atomic-store-split.ll":               "atomic store split in two",
		"split-store-padded-half.ll":          "half of a split store placed by its padded size",
		"unmerge-keeps-nuw.ll":                "nuw kept on an unmerged gep whose index turns negative",
		"unmerge-poison-sibling.ll":           "gep rebased on a sibling that may be poison",
		"mul-overflow-branches-on-poison.ll":  "checked product expanded into a branch on poison",
		"mul-overflow-moves-block-address.ll": "block address moved by the expansion of a checked product",
	} {
		got := judgetest.File(t, component, release, llvm.Config{}, corpus+file)[0]
		assert.Equal(t, cause, got.Cause, file)
		assert.Empty(t, got.Shape, file)
	}
}

func TestGeneratedCases(t *testing.T) {
	release := llvmtest.Release(t).WithPatience(time.Second)
	var all verdict.Tally
	rewritten := 0
	results := judgetest.Generated(t, component, release, llvm.Config{}, 1, 1500)
	for _, r := range results {
		require.NotContains(t, []verdict.Verdict{verdict.ImplWrong, verdict.Skipped}, r.Verdict, "@%s: %s", r.Function, r.Detail)
		mode := r.Facts["mode"]
		all.Total, all.Agreed, rewritten = all.Total+mode.Total, all.Agreed+mode.Agreed, rewritten+min(mode.Total, 1)
	}
	assert.GreaterOrEqual(t, 100*all.Agreed, 98*all.Total)
	assert.Greater(t, 2*rewritten, len(results))
}

const indexedLoad = `
define i32 @f(ptr %p, i64 %i, i1 %c) {
  %el = getelementptr i32, ptr %p, i64 %i
  %a = getelementptr i8, ptr %el, i64 20
  br i1 %c, label %use, label %skip
use:
  %v = load i32, ptr %a
  ret i32 %v
skip:
  ret i32 0
}`

func judgeEdited(t *testing.T, text, sed string) verdict.Result {
	t.Helper()
	release := llvmtest.Wrap(t, "opt", `set -o pipefail; "$REAL" "$@" | sed -E `+llvm.Quote(sed))
	return judgetest.Text(t, component, release, llvm.Config{}, text)[0]
}

func TestAlteredOptIsCaught(t *testing.T) {
	for _, tc := range []struct{ sed, kind, llvmMode string }{
		{`/sunkaddr.* = mul/s/, 4$/, 8/`, verdict.WrongValue, "%p + 8*%i + 20"},
		{`/sunkaddr.* = getelementptr/s/ 20$/ 16/`, verdict.WrongValue, "%p + 4*%i + 16"},
		{`/sunkaddr/s/getelementptr/getelementptr inbounds/`, verdict.NewPoison, "%p + 4*%i + 20 (inbounds)"},
		{`/sunkaddr/s/= mul/= mul nuw/`, verdict.NewPoison, "%p + 4*%i + 20"},
		{`s/ret i32 0/ret i32 1/`, verdict.WrongValue, "%p + 4*%i + 20"},
	} {
		r := judgeEdited(t, indexedLoad, tc.sed)
		assert.Equal(t, verdict.LLVMWrong, r.Verdict, tc.sed)
		assert.Equal(t, tc.kind, r.Kind, tc.sed)
		assert.NotEmpty(t, r.Witness, tc.sed)
		assert.Contains(t, r.LLVMAnswer, "    "+tc.llvmMode+"\n", tc.sed)
	}
}

func TestMismatchNamesAccessAndField(t *testing.T) {
	text := strings.ReplaceAll(indexedLoad, "getelementptr", "getelementptr inbounds")
	r := judgeEdited(t, text, `/sunkaddr/s/ inbounds//`)
	assert.Equal(t, verdict.Differ, r.Verdict)
	assert.Contains(t, r.Detail, "the inbounds of the address in `%v = load i32, ptr %a")
	assert.Contains(t, r.Detail, "- go:   %p + 4*%i + 20 (inbounds)\n+ llvm: %p + 4*%i + 20")
}

func TestKnownFlagBugHidesNoOther(t *testing.T) {
	const text = `
define i32 @f(ptr %p, i64 %i, i32 %x, i1 %c) {
  %mid = getelementptr inbounds i8, ptr %p, i64 12
  %a = getelementptr inbounds i8, ptr %mid, i64 %i
  br i1 %c, label %use, label %skip
use:
  %v = load i32, ptr %a
  ret i32 %v
skip:
  %y = add i32 %x, 1
  ret i32 %y
}`
	assert.Equal(t, "inbounds kept although index and offset are reordered", judgeEdited(t, text, "").Cause)
	assert.Equal(t, "a flag on add adds poison", judgeEdited(t, text, "s/= add /= add nuw /").Cause)
}

func TestClangOutput(t *testing.T) {
	const source = `
struct node { int key; short tag[6]; struct node *next; double weight; };
int find(struct node *n, int key, int i) {
  for (; n; n = n->next) { short *t = &n->tag[i & 3]; if (n->key == key) return *t; if (n->key < 0) *t = 1; }
  return 0;
}
void histogram(const unsigned char *s, int n, int *counts, int limit) {
  for (int i = 0; i < n; i++) { int *c = &counts[s[i] + 1]; if (*c < limit) ++*c; else if (i & 1) c[1] = i; }
}`
	for _, triple := range addrgen.Triples()[:3] {
		facts := 0
		text := llvmtest.Clang(t, "c", source, "-O2", "--target="+triple)
		for _, r := range judgetest.Text(t, component, llvmtest.Release(t), llvm.Config{}, text) {
			assert.Equal(t, verdict.Agree, r.Verdict, "@%s on %s: %s", r.Function, triple, r.Detail)
			assert.Positive(t, r.Runs)
			facts += r.Facts["mode"].Total
		}
		assert.Positive(t, facts, triple)
	}
}

func TestConfigureRejects(t *testing.T) {
	_, err := component.Configure(llvm.Config{Triple: "mips-linux-gnu"})
	assert.ErrorContains(t, err, "mips-linux-gnu")
	_, err = component.Configure(llvm.Config{Flags: []string{"-addr-sink-new-phis=2"}})
	assert.ErrorContains(t, err, "want 0, 1")
}
