package addrmode_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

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

func judgeEdited(t *testing.T, text, sed string) trial.Result {
	t.Helper()
	release := llvmtest.Wrap(t, "opt", `set -o pipefail; "$REAL" "$@" | sed -E `+llvm.Quote(sed))
	return judgetest.Text(t, "addrmode", release, llvm.Config{}, text)[0]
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
	for _, triple := range []string{"x86_64-linux-gnu", "aarch64-linux-gnu", "armv7a-linux-gnueabihf"} {
		facts := 0
		text := llvmtest.Clang(t, "c", source, "-O2", "--target="+triple)
		for _, r := range judgetest.Text(t, "addrmode", llvmtest.Release(t), llvm.Config{}, text) {
			assert.Equal(t, verdict.Agree, r.Verdict, "@%s on %s: %s", r.Function, triple, r.Detail)
			assert.Positive(t, r.Runs)
			facts += r.Facts["mode"].Total
		}
		assert.Positive(t, facts, triple)
	}
}

func TestConfigureRejects(t *testing.T) {
	_, err := preset.Named("addrmode").Configure(llvm.Config{Triple: "mips-linux-gnu"})
	assert.ErrorContains(t, err, "mips-linux-gnu")
	_, err = preset.Named("addrmode").Configure(llvm.Config{Flags: []string{"-addr-sink-new-phis=2"}})
	assert.ErrorContains(t, err, "want 0, 1")
}

func TestStoredBugsFireTheirRules(t *testing.T) {
	release := llvmtest.Release(t).WithPatience(time.Second)
	for file, rule := range map[string]string{
		"inbounds-reordered": "inbounds-reordered", "unmerge-sink-hang": "unmerge-sink-cycle",
		"unmerge-keeps-nuw": "unmerge-keeps-flags", "unmerge-poison-sibling": "unmerge-keeps-flags",
	} {
		r := judgetest.File(t, "addrmode", release, llvm.Config{}, "../../../corpus/addrmode/"+file+".ll")[0]
		assert.True(t, r.Verdict.BlamesLLVM(), file)
		assert.Positive(t, r.Rules.Of(rule).Fired, file)
	}
}
