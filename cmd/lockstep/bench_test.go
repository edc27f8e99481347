package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// BenchmarkReduce races reduce against llvm-reduce on corpus cases padded to 250 instructions. Each runs one job.
// For a crash, llvm-reduce's test runs the crashing command and greps for its message. For wrong code no simple
// script can tell, so its test is lockstep check.
func BenchmarkReduce(b *testing.B) {
	var speedups, sizes []float64
	for _, c := range []struct{ name, release, message string }{
		{"addrmode/erased-ext-in-use", "19", "Stack dump"},
		{"addrmode/sunk-address-reused-early", "19", "does not dominate all uses"},
		{"addrmode/inbounds-reordered", "22", ""},
		{"arm/pkhtb-drops-sign", "22", ""},
		{"mve/shift-by-induction", "22", ""},
		{"rvv/strided-load-twin-strides", "22", "Do not know how to promote"},
		{"addrmode/select-uses-later-increment", "22", "does not dominate all uses"},
		{"mve/scalar-gep-chain", "22", "Stack dump"},
		{"scev/greater-than-count-overflow", "22", ""},
		{"scev/unused-iv-flags-shared", "22", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			ours, theirs := race(b, filepath.Join("..", "..", "corpus", c.name+".ll"), c.release, c.message)
			speedup := theirs.cpu.Seconds() / ours.cpu.Seconds()
			speedups, sizes = append(speedups, speedup), append(sizes, float64(ours.size)/float64(theirs.size))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.cpu.Seconds(), "cpu-s")
			b.ReportMetric(theirs.cpu.Seconds(), "llvm-reduce-cpu-s")
			b.ReportMetric(speedup, "times-faster")
			b.ReportMetric(float64(ours.size), "instrs")
			b.ReportMetric(float64(theirs.size), "llvm-reduce-instrs")
		})
	}
	if slices.Sort(speedups); len(speedups) > 0 {
		median := (speedups[(len(speedups)-1)/2] + speedups[len(speedups)/2]) / 2
		fmt.Printf("median: %.1f times as fast; at worst %.2f times the size\n", median, slices.Max(sizes))
	}
}

type entrant struct {
	cpu  time.Duration
	size int
}

func race(b *testing.B, path, spec, message string) (ours, theirs entrant) {
	release, err := llvm.Find(spec)
	require.NoError(b, err)
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	stored, err := corpus.Parse(path, string(text))
	require.NoError(b, err)
	m, err := ir.Parse(path, stored.Body)
	require.NoError(b, err)
	dir := b.TempDir()
	write := func(name, text string) string {
		require.NoError(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
		return filepath.Join(dir, name)
	}
	options := slices.Concat([]string{"--component", stored.Component, "--llvm", spec, "--jobs=1", "--json", "--"}, stored.Flags)
	judge := func(file string) (r verdict.Result) {
		out, _ := exec.Command("lockstep", append([]string{"check", file}, options...)...).Output()
		require.NoError(b, json.Unmarshal(out, &r), string(out))
		return r
	}
	// Padding in the wrong place hides a bug, so the first seed that keeps it is taken.
	var input string
	var found verdict.Result
	for seed := uint64(0); !found.Verdict.BlamesLLVM(); seed++ {
		require.Less(b, seed, uint64(30), "no padding keeps the bug")
		padded := m.Clone()
		pad(gen.NewRand(seed, 0), padded.Definitions()[0], 250)
		input = write("padded.ll", padded.String())
		found = judge(input)
	}

	test := fmt.Sprintf(`lockstep check "$1" %s | grep -F %s | grep -qF %s`, strings.Join(options, " "),
		llvm.Quote(`"verdict":"`+string(found.Verdict)), llvm.Quote(`"cause":"`+found.Cause+`"`))
	if message != "" {
		tool, arguments, _ := strings.Cut(strings.TrimSuffix(stored.Run, "< %s"), " ")
		program, err := release.Tool(tool)
		require.NoError(b, err)
		test = fmt.Sprintf(`%s %s <"$1" 2>&1 >/dev/null | grep -qF %s`, program, arguments, llvm.Quote(message))
	}
	reducer, err := llvmtest.Release(b).Tool("llvm-reduce")
	require.NoError(b, err)
	run := func(output, program string, args ...string) entrant {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
		log, err := cmd.CombinedOutput()
		require.NoError(b, err, string(log))
		reduced, err := os.ReadFile(filepath.Join(dir, output))
		require.NoError(b, err)
		_, body, _ := strings.Cut(string(reduced), "\ndefine ")
		body, _, _ = strings.Cut(body, "\n}")
		return entrant{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), strings.Count(strings.ReplaceAll(body, "\n\t", "\n  "), "\n  ")}
	}
	ours = run("ours.ll", "lockstep", append([]string{"reduce", input, "-o", "ours.ll"}, options...)...)
	require.Equal(b, found.Cause, judge(filepath.Join(dir, "ours.ll")).Cause)
	return ours, run("theirs.ll", reducer, input, "-o", "theirs.ll", "--test", write("test.sh", "#!/bin/sh\n"+test+"\n"))
}

// pad scatters live arithmetic, loads and stores on a buffer of their own among a function's instructions.
func pad(r *gen.Rand, f *ir.Func, size int) {
	seed, buffer := f.AddParam("seed", ir.I32), f.AddParam("scratch", ir.Ptr)
	f.ParamAttrs[buffer.Index] = ir.Attrs{{Name: "noalias"}}
	places := slices.DeleteFunc(slices.Collect(f.Instrs()), func(v *ir.Value) bool { return v.Op == ir.Phi })
	places = []*ir.Value{gen.Pick(r, places...), gen.Pick(r, places...), gen.Pick(r, places...)}
	for f.Size() < size {
		b := ir.Before(gen.Pick(r, places...))
		slot := b.GEP(ir.I32, buffer, ir.Const(ir.I32, int64(r.Intn(16))))
		v := b.Load(ir.I32, slot, 4)
		for range r.Between(2, 8) {
			other := gen.Pick(r, seed, ir.Const(ir.I32, int64(r.Between(3, 999))))
			v = b.Binary(gen.Pick(r, ir.Add, ir.Sub, ir.Xor, ir.Mul, ir.Or), v, other)
		}
		b.Store(v, slot, 4)
	}
}
