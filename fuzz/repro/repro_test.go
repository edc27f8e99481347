package repro_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/repro"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	all  = flag.Bool("all", false, "try the script of every bug in the corpus, which needs every release")
	keep = flag.String("keep", "", "a folder in which to keep the scripts")
)

func find(t *testing.T, major int) *llvm.Release {
	release, err := llvm.Find(strconv.Itoa(major))
	require.NoError(t, err)
	return release
}

// hit judges a case that must blame LLVM.
func hit(t testing.TB, release *llvm.Release, text string) *triage.Hit {
	file, err := input.FromText("case.ll", text)
	require.NoError(t, err)
	trials, err := file.Trials(preset.Request{})
	require.NoError(t, err)
	o := trial.Options{Release: release.WithPatience(triage.ExpectedHangPatience)}
	results, err := trials[0].Check(t.Context(), o, 1)
	require.NoError(t, err)
	r := trial.Strongest(results)
	require.True(t, r.Verdict.BlamesLLVM(), "%s: %s", r.Verdict, r.Detail)
	return triage.NewHit(trials[0], r)
}

// write stores the files that a campaign would give a known bug, for which no more is run.
func write(t *testing.T, release *llvm.Release, text string) (dir string) {
	if dir = t.TempDir(); *keep != "" {
		dir = filepath.Join(*keep, t.Name())
	}
	f := hit(t, release, text).Finding(release, true)
	require.NoError(t, f.Write(dir, repro.Files(f)))
	return dir
}

func runScript(t *testing.T, dir string, release *llvm.Release, want int) string {
	llc, err := release.Tool("llc")
	require.NoError(t, err)
	if filepath.Base(llc) != "llc" {
		llc, err = filepath.EvalSymlinks(llc)
		require.NoError(t, err)
	}
	cmd := exec.CommandContext(t.Context(), "bash", "repro.sh", filepath.Dir(llc))
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "CPU_LIMIT=1"}
	for _, tool := range []string{"ld.lld-22", "qemu-arm"} {
		if path, err := exec.LookPath(tool); err == nil {
			cmd.Env[0] += ":" + filepath.Dir(path)
		}
	}
	out, _ := cmd.CombinedOutput()
	assert.Equal(t, want, cmd.ProcessState.ExitCode(), "LLVM %d:\n%s", release.Major, out)
	return string(out)
}

func stored(t testing.TB, name string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "corpus", name+".ll"))
	require.NoError(t, err)
	return string(text)
}

func TestScriptTellsBadReleasesFromGood(t *testing.T) {
	for _, each := range []struct {
		name      string
		bad, good int
		says      string
	}{
		{"arm/unsigned-difference-as-abs", 22, 14, "expected: result: "},
		{"arm/shift-pair-as-bswap", 14, 22, "actual:   b at "},
		{"mve/pre-indexed-base-reused", 22, 14, "qemu-system-arm"},
		{"rvv/scatter-permutation", 22, 14, "expected: b at "},
		{"addrmode/different-scales-merged", 22, 14, "does not do what the case says"},
		{"addrmode/freeze-keeps-samesign", 22, 14, "icmp samesign"},
		{"addrmode/count-zeros-branches-on-poison", 14, 22, "shl nuw"},
		{"scev/falling-bound-wraps", 22, 14, "backedge-taken count is"},
		{"mve/bare-latch", 22, 14, "crashes"},
		{"addrmode/phi-retyped-for-ever", 22, 14, "out of time"},
		{"mve/half-offsets", 22, 0, "rejects its own output"},
		{"rvv/splat-load-misaligned", 22, 0, "PseudoVLSE64"},
	} {
		t.Run(each.name, func(t *testing.T) {
			t.Parallel()
			dir := write(t, find(t, each.bad), stored(t, each.name))
			assert.Contains(t, runScript(t, dir, find(t, each.bad), 1), each.says)
			if each.good != 0 {
				runScript(t, dir, find(t, each.good), 0)
			}
		})
	}
}

// TestEveryBug tries each script on its newest bad release, and on the next good one, or else the last good one before.
func TestEveryBug(t *testing.T) {
	if !*all {
		t.Skip("give -all")
	}
	bugs, err := corpus.Open("")
	require.NoError(t, err)
	for _, c := range bugs.Cases {
		if !c.Kind.Verdict().BlamesLLVM() {
			continue
		}
		t.Run(c.Name(), func(t *testing.T) {
			bad, good := slices.Max(corpus.Majors(c.Bad)), corpus.Majors(c.Good)
			dir := write(t, find(t, bad), c.Source)
			runScript(t, dir, find(t, bad), 1)
			if at, _ := slices.BinarySearch(good, bad); good != nil {
				runScript(t, dir, find(t, good[min(at, len(good)-1)]), 0)
			}
		})
	}
}

func TestScriptCannotTellWithABrokenBuild(t *testing.T) {
	dir := write(t, llvmtest.Release(t), stored(t, "arm/unsigned-difference-as-abs"))
	runScript(t, dir, llvmtest.Wrap(t, "llc", "echo 'error: no such target' >&2; exit 1"), 125)
	runScript(t, dir, llvmtest.Wrap(t, "llc", "exit 0"), 125)
}

// subtracting plants a fault: llc turns each addition that is named %sum into a subtraction.
func subtracting(t *testing.T) *llvm.Release {
	return llvmtest.Wrap(t, "llc", `sed 's/%sum = add/%sum = sub/' | "$REAL" "$@"`)
}

func TestDriverOnEveryMachine(t *testing.T) {
	const text = `; RUN: llc %s < %%s
; component: command
; kind: wrong
@total = global i32 0
declare i32 @next(ptr, float)
define { i32, <2 x i64> } @f(ptr %%p, i8 %%x, <2 x i64> %%v, float %%y) {
  %%n = call i32 @next(ptr %%p, float %%y)
  %%old = load i32, ptr @total
  %%sum = add i32 %%old, %%n
  store i32 %%sum, ptr @total
  store i8 %%x, ptr %%p
  %%first = insertvalue { i32, <2 x i64> } poison, i32 %%sum, 0
  %%both = insertvalue { i32, <2 x i64> } %%first, <2 x i64> %%v, 1
  ret { i32, <2 x i64> } %%both
}`
	faulty := subtracting(t)
	for _, target := range []string{
		"x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64_be-unknown-linux-gnu", "riscv32",
		"armebv7a-unknown-linux-gnueabihf", "thumbv6m-unknown-none-eabi", "thumbv8.1m.main-unknown-none-eabihf -mattr=+mve.fp",
	} {
		t.Run(strings.Fields(target)[0], func(t *testing.T) {
			t.Parallel()
			dir := write(t, faulty, fmt.Sprintf(text, "-mtriple="+target))
			assert.Contains(t, runScript(t, dir, faulty, 1), "expected: @total at ")
			assert.Contains(t, runScript(t, dir, llvmtest.Release(t), 0), "call of @next #0001")
		})
	}
}

func TestWholeProgram(t *testing.T) {
	faulty := llvmtest.Wrap(t, "opt", `sed 's/%sum = add/%sum = sub/' | "$REAL" "$@"`)
	dir := write(t, faulty, `; RUN: opt -S -passes=dce < %s
; component: command
; kind: wrong
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %sum = add i32 5, 2
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 4
}`)
	assert.Contains(t, runScript(t, dir, faulty, 1), "expected: status 4\n7\nactual:   status 4\n3\n")
	runScript(t, dir, llvmtest.Release(t), 0)
}

func TestUsersTextStaysText(t *testing.T) {
	const name = `"$(touch owned) 'END' ` + "`touch owned`" + `"`
	faulty := subtracting(t)
	dir := write(t, faulty, "; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s\n; component: command\n; kind: wrong\n"+
		"define i8 @"+name+"(i8 %"+name+", i8 %y) {\n  %sum = add i8 %"+name+", %y\n  ret i8 %sum\n}\n")
	assert.Contains(t, runScript(t, dir, faulty, 1), "witness:  %"+name)
	runScript(t, dir, llvmtest.Release(t), 0)
}

func TestPairAndLitTest(t *testing.T) {
	dir := write(t, llvmtest.Release(t), stored(t, "addrmode/narrow-index-add-widened"))
	text, err := os.ReadFile(filepath.Join(dir, "pair.ll"))
	require.NoError(t, err)
	pair, err := ir.Parse("pair.ll", string(text))
	require.NoError(t, err)
	assert.Len(t, pair.Globals, 1, "the two share their variable")
	assert.Contains(t, pair.Func("tgt").String(), "sunkaddr")
	assert.NotContains(t, pair.Func("src").String(), "sunkaddr")

	text, err = os.ReadFile(filepath.Join(dir, "test.ll"))
	require.NoError(t, err)
	assert.Regexp(t, `^; RUN: opt .*codegenprepare.* < %s \| FileCheck %s\n.*update_test_checks.py`, string(text))
}

func BenchmarkFiles(b *testing.B) {
	release := llvmtest.Release(b)
	f := hit(b, release, stored(b, "mve/tail-trip-count")).Finding(release, true)
	for b.Loop() {
		repro.Files(f)
	}
}

func TestImpact(t *testing.T) {
	release := llvmtest.Release(t)
	for name, want := range map[string]corpus.Impact{
		"arm/unsigned-difference-as-abs":  corpus.ImpactDefault,
		"addrmode/narrow-index-on-null":   corpus.ImpactDefault,
		"addrmode/index-width-ignored":    corpus.ImpactOption,
		"addrmode/freeze-keeps-samesign":  corpus.ImpactFlag,
		"scev/abs-flag-shared":            corpus.ImpactFlag,
		"addrmode/promotion-widens-undef": corpus.ImpactUndef,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := hit(t, release, stored(t, name))
			f := h.Finding(release, true)
			require.NoError(t, repro.Assess(t.Context(), trial.Options{Release: release}, h.Trial, f))
			assert.Equal(t, want, f.Impact, f.DefaultCommand)
		})
	}
}
