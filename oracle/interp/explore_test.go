package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// results returns how often the last function of a module gave each result.
func results(t *testing.T, text string, options interp.Options) map[string]int {
	module := parse(t, text)
	definitions, seen := module.Definitions(), map[string]int{}
	f := definitions[len(definitions)-1]
	interp.NewProgram(module).Explore(f, options, func(run *interp.Run) bool {
		seen[describe(run, f.Result())]++
		return true
	})
	return seen
}

func TestSearchReachesHardCases(t *testing.T) {
	for name, text := range map[string]string{
		"a derived constant": `(i32 %x, i32 %y) {
			%s = add i32 %x, %y
			%c = icmp eq i32 %s, 91827364
			ret i1 %c`,
		"one pair of narrow values": `(i8 %x, i8 %y) {
			%p = mul i8 %x, 37
			%q = mul i8 %y, 91
			%a = xor i8 %p, 77
			%b = xor i8 %q, 19
			%o = or i8 %a, %b
			%n = call i8 @llvm.ctpop.i8(i8 %o)
			%m = sub i8 %n, 1
			%s = lshr i8 %m, 7
			%c = trunc i8 %s to i1
			ret i1 %c`,
		"aliasing arguments": `(ptr %p, ptr %q) {
			store i64 1, ptr %p
			store i64 2, ptr %q
			%v = load i64, ptr %p
			%c = icmp eq i64 %v, 2
			ret i1 %c`,
		"a value behind two pointers": `(ptr %p) {
			%f = getelementptr inbounds i8, ptr %p, i64 5000
			%q = load ptr, ptr %f
			%g = getelementptr inbounds i8, ptr %q, i64 -40
			%v = load i32, ptr %g
			%c = icmp eq i32 %v, 123456
			br i1 %c, label %yes, label %yes
			yes: ret i1 %c`,
		"a pointer that was copied": `(ptr %p) {
			%a = alloca [2 x ptr]
			call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 16, i1 false)
			%q = load ptr, ptr %a
			store i8 0, ptr %q
			ret i1 true`,
		"a far offset": `(ptr %p) {
			store i32 1, ptr %p
			%f = getelementptr inbounds i8, ptr %p, i64 2147483648
			store i32 1, ptr %f
			ret i1 true`,
		"an integer as an address": `(i64 %i, i64 %base) {
			%o = shl i64 %i, 2
			%a = add i64 %o, %base
			%p = inttoptr i64 %a to ptr
			store i32 0, ptr %p
			ret i1 true`,
		"an odd alignment": `(ptr %p) {
			%q = getelementptr i8, ptr %p, i64 3
			store i64 0, ptr %q, align 256
			ret i1 true`,
		"a long loop": `() {
			entry: br label %loop
			loop: %i = phi i16 [0, %entry], [%n, %loop]
			%n = add i16 %i, 1
			%c = icmp eq i16 %n, 0
			br i1 %c, label %done, label %loop
			done: ret i1 true`,
		"a sum that cancels": `(float %a, float %b, float %c) {
			%p = fmul float %a, %b
			%s = fadd float %p, %c
			%bits = bitcast float %s to i32
			%r = icmp eq i32 %bits, -2147483648
			ret i1 %r`,
		"a promised range": `(i32 noundef range(i32 1000000, 1000003) %x) {
			ret i1 true`,
	} {
		seen := results(t, "declare i8 @llvm.ctpop.i8(i8)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n"+
			"define i1 @f"+text+"\n}", interp.Options{Effort: interp.Thorough})
		assert.NotZero(t, seen["true"], "%s: %v", name, seen)
	}
}

func TestNarrowArgumentsAreExhausted(t *testing.T) {
	seen := results(t, "define i8 @f(i8 %x) { ret i8 %x }", interp.Options{Effort: interp.Thorough})
	assert.Len(t, seen, 256)
	assert.Equal(t, map[string]int{"0": 1, "1": 1, "-2": 1, "-1": 1},
		results(t, "define i2 @f(i2 %x) { ret i2 %x }", interp.Options{}))
}

func TestVScaleKeepsToItsRange(t *testing.T) {
	seen := results(t, `declare i32 @llvm.vscale.i32()
		define i32 @f() vscale_range(2,4) {
		%v = call i32 @llvm.vscale.i32()
		ret i32 %v }`, interp.Options{})
	assert.Len(t, seen, 2)
	assert.NotZero(t, seen["2"]*seen["4"])
}

func witnesses(module *ir.Module, f *ir.Func, options interp.Options) (list []string) {
	interp.NewProgram(module).Explore(f, options, func(run *interp.Run) bool {
		list = append(list, run.Input.String())
		return true
	})
	return list
}

func TestInputsDependOnContentAlone(t *testing.T) {
	module := parse(t, generate(0, 4))
	alone := parse(t, strings.ReplaceAll(generate(3, 1), "@f3", "@renamed"))
	quick := witnesses(module, module.Func("f3"), interp.Options{})
	assert.Equal(t, quick, witnesses(alone, alone.Func("renamed"), interp.Options{}))
	assert.NotEqual(t, quick, witnesses(module, module.Func("f3"), interp.Options{Seed: 1}))
	assert.Equal(t, quick, witnesses(module, module.Func("f3"), interp.Options{Effort: interp.Thorough})[:len(quick)])
}

func TestTrace(t *testing.T) {
	module := parse(t, `define void @f() {
		entry: br label %loop
		loop: %i = phi i8 [127, %entry], [%wrapped, %loop]
		%strict = add nsw i8 %i, 1
		%wrapped = add i8 %i, 1
		%any = freeze i8 %strict
		%wide = sext i8 %i to i65
		%again = icmp sgt i8 %i, 0
		br i1 %again, label %loop, label %done
		done: ret void }`)
	f, values := module.Func("f"), map[int32]*ir.Value{}
	for v := range f.Instrs() {
		values[int32(v.ID)] = v
	}
	var got []string
	interp.NewProgram(module).Explore(f, interp.Options{Trace: true}, func(run *interp.Run) bool {
		for _, e := range run.Trace {
			switch v := values[e.ID]; {
			case e.Block:
				got = append(got, f.Blocks[e.ID].Name+":")
			case e.Poison:
				got = append(got, "poison")
			case e.Chosen:
				got = append(got, "chosen")
			default:
				got = append(got, run.Int(e, v.Type.Bits).Signed().String())
			}
		}
		return false
	})
	assert.Equal(t, "entry: loop: 127 poison -128 chosen 127 -1 loop: -128 -127 -127 -127 -128 0 done:",
		strings.Join(got, " "))
}

func TestLayoutForAMachine(t *testing.T) {
	module := parse(t, `@g = global i32 5
		define void @f(ptr %p) {
		%v = load volatile i8, ptr %p
		store i8 %v, ptr @g
		%q = getelementptr i8, ptr %p, i32 9000
		store <2 x i8> <i8 1, i8 undef>, ptr %q, align 1
		ret void }`)
	options := interp.Options{Machine: true, Base: 0x7000_0000,
		Address: func(name string) (uint64, bool) { return 0x1234, name == "g" }}
	summary := interp.NewProgram(module).Explore(module.Func("f"), options, func(run *interp.Run) bool {
		if len(run.Input.Objects) == 1 {
			assert.Equal(t, interp.Undefined, run.Outcome, "the argument leads to @g, which is too small")
			return true
		}
		buffer, variable := run.Input.Objects[0], run.Input.Objects[1]
		at := run.Input.Args[0][0].Bits - buffer.Addr
		assert.Zero(t, (buffer.Addr+buffer.Size)%4096)
		assert.Less(t, buffer.Addr-options.Base, uint64(8<<20))
		assert.Equal(t, "g at 0x1234", fmt.Sprintf("%s at %#x", variable.Name, variable.Addr))
		assert.Equal(t, run.Memory(0).Before[at], run.Memory(1).After[0])
		assert.Equal(t, []byte{0, 0xff}, run.Memory(0).Ignore[at+9000:][:2])
		assert.Equal(t, byte(1), run.Memory(0).After[at+9000])
		return true
	})
	assert.Equal(t, 24, summary.Conclusive)
}

// checkReplays requires that an input, which is made while it first runs, gives the same run again.
func checkReplays(t *testing.T, module *ir.Module, options interp.Options) (conclusive int) {
	program, seen := interp.NewProgram(module), 0
	for _, f := range module.Definitions() {
		summary := program.Explore(f, options, func(run *interp.Run) bool {
			if !run.Conclusive() {
				return true
			}
			again := program.Run(f, run.Input, options)
			require.True(t, again.Conclusive(), "%s: %s", f.Name, again.Reason)
			require.Equal(t, run.Input.Format(run.Result, f.Result()), run.Input.Format(again.Result, f.Result()), f.Name)
			for i := range run.Input.Objects {
				require.Equal(t, run.Memory(i), again.Memory(i), f.Name)
			}
			if seen++; seen%5 == 0 {
				checkWitness(t, program, f, run.Input)
			}
			return true
		})
		conclusive += min(summary.Conclusive, 1)
	}
	return conclusive
}

func TestCorpusRuns(t *testing.T) {
	paths, err := filepath.Glob("../../corpus/*/probes.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		module := parse(t, string(text))
		assert.GreaterOrEqual(t, checkReplays(t, module, interp.Options{}), len(module.Definitions())*8/10, path)
	}
}

func TestRealCodeRuns(t *testing.T) {
	module := parse(t, llvmtest.Clang(t, "c", "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_ONLY_PNG\n"+
		"#define STBI_ONLY_BMP\n#include <stb/stb_image.h>\n", "-O2"))
	assert.Greater(t, checkReplays(t, module, interp.Options{Runs: 8}), len(module.Definitions())*6/10)
}

func BenchmarkExplore(b *testing.B) {
	module := parse(b, generate(0, 200))
	functions := module.Definitions()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		interp.NewProgram(module).Explore(functions[i%len(functions)], interp.Options{}, func(*interp.Run) bool { return true })
	}
}

func BenchmarkScalarLoop(b *testing.B) {
	module := parse(b, `define i32 @f() {
		entry: br label %loop
		loop: %i = phi i32 [0, %entry], [%n, %loop]
		%h = phi i32 [1, %entry], [%x, %loop]
		%m = mul i32 %h, 31
		%x = xor i32 %m, %i
		%n = add nsw i32 %i, 1
		%c = icmp slt i32 %n, 10000
		br i1 %c, label %loop, label %done
		done: ret i32 %x }`)
	program, steps := interp.NewProgram(module), 0
	for b.Loop() {
		program.Explore(module.Func("f"), interp.Options{Fuel: 1 << 20}, func(run *interp.Run) bool {
			steps += run.Steps
			return false
		})
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
}

func TestUnusualLayouts(t *testing.T) {
	for _, layout := range []string{"e-p:16:16", "E-p:32:32", "E-p:64:64:64:32", "e-p:40:64"} {
		module := parse(t, fmt.Sprintf("target datalayout = %q\n%s", layout, generate(0, 30)))
		assert.Greater(t, checkReplays(t, module, interp.Options{Runs: 4}), 24, layout)
	}
}

func TestAPoisonLaneLeavesAllOfAPackedVectorOpenToAMachine(t *testing.T) {
	for lane, want := range map[string][]byte{"i12": {0xff, 0xff, 0xff}, "i8": {0xff, 0, 0}} {
		module := parse(t, strings.ReplaceAll("@g = global i32 0\n"+
			"define void @f() { store <2 x T> <T poison, T 1>, ptr @g\nret void }", "T", lane))
		var ignored []byte
		interp.NewProgram(module).Explore(module.Func("f"), interp.Options{Machine: true}, func(run *interp.Run) bool {
			ignored = slices.Clone(run.Memory(0).Ignore[:3])
			return true
		})
		assert.Equal(t, want, ignored, lane)
	}
}
