package interp_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	programCount = flag.Int("programs", 150, "how many generated programs to compare with lli and opt")
	firstProgram = flag.Int("first", 0, "the number of the first generated program")
)

const batchSize = 100

// tool pipes text through a program of LLVM 22.
func tool(t *testing.T, text, name string, args ...string) []byte {
	t.Helper()
	out, err := llvmtest.Release(t).Run(t.Context(), llvm.Command{Tool: name, Args: args}, []byte(text))
	require.NoError(t, err)
	assert.Nil(t, out.Failure, "%s", out.Stderr)
	return out.Stdout
}

// driver is a main function that repeats runs and writes their buffers to standard output.
type driver struct {
	globals, body strings.Builder
	runs          []*interp.Run
	functions     []*ir.Func
}

func (d *driver) add(f *ir.Func, run *interp.Run) {
	n, args := len(d.runs), ""
	d.runs, d.functions = append(d.runs, run), append(d.functions, f)
	for i := range 2 {
		fmt.Fprintf(&d.globals, "@m%d.%d = global [%d x i8] c\"", n, i, len(buffer(run, i).Before))
		for _, b := range buffer(run, i).Before {
			fmt.Fprintf(&d.globals, "\\%02X", b)
		}
		d.globals.WriteString("\", align 16\n")
		args += fmt.Sprintf("ptr @m%d.%d, ", n, i)
	}
	in := run.Input
	fmt.Fprintf(&d.body, "call void @%s(%si64 %d, i32 %d, i8 %d)\n", f.Name, args, int64(in.Args[2][0].Bits),
		int32(in.Args[3][0].Bits), int8(in.Args[4][0].Bits))
	for i := range 2 {
		fmt.Fprintf(&d.body, "call i64 @write(i32 1, ptr @m%d.%d, i64 %d)\n", n, i, len(buffer(run, i).Before))
	}
}

// buffer returns the bytes that parameter i promises.
func buffer(run *interp.Run, i int) interp.Memory {
	start, size := run.Input.Args[i][0].Bits-run.Input.Objects[i].Addr, [...]int{inSize, outSize}[i]
	memory := run.Memory(i)
	if memory.Ignore == nil {
		memory.Ignore = make([]byte, len(memory.After))
	}
	return interp.Memory{Before: memory.Before[start:][:size], After: memory.After[start:][:size],
		Ignore: memory.Ignore[start:][:size]}
}

// convertsToPoison reports whether a conversion of a floating-point vector gave a poison lane. LLVM's code generator
// lets that one spill into its neighbours when it packs lanes of an odd width. Other poison stays in the comparison.
func convertsToPoison(f *ir.Func, run *interp.Run) bool {
	for v := range f.Instrs() {
		if (v.Op == ir.FPToUI || v.Op == ir.FPToSI) && slices.ContainsFunc(run.Trace, func(e interp.Event) bool {
			return e.Vector && int(e.ID) == v.ID && slices.ContainsFunc(run.Lanes(e), interp.Lane.Poison)
		}) {
			return true
		}
	}
	return false
}

func TestMatchesLLI(t *testing.T) {
	executed, runs, changed := 0, 0, 0
	for done := 0; done < *programCount; done += batchSize {
		text := generate(*firstProgram+done, min(batchSize, *programCount-done))
		module, d := parse(t, hostLayout+text), new(driver)
		program := interp.NewProgram(module)
		for _, f := range module.Definitions()[1:] {
			before := len(d.runs)
			program.Explore(f, interp.Options{Machine: true, Runs: 4, Trace: true, TraceVectors: true}, func(run *interp.Run) bool {
				assert.NotEqual(t, interp.Unsupported, run.Outcome, "%s: %s", f.Name, run.Reason)
				if run.Conclusive() && !convertsToPoison(f, run) {
					d.add(f, run.Clone())
				}
				return true
			})
			executed += min(len(d.runs)-before, 1)
		}
		output := tool(t, text+d.globals.String()+"declare i64 @write(i32, ptr, i64)\n"+
			"define i32 @main() noinline optnone {\n"+d.body.String()+"ret i32 0\n}\n", "lli", "-mcpu=x86-64-v2")
		if !assert.Len(t, output, len(d.runs)*(inSize+outSize), "programs from %d", *firstProgram+done) {
			continue
		}
		for n, run := range d.runs {
			for i := range 2 {
				want := buffer(run, i)
				for at, b := range want.After {
					if (b^output[at])&^want.Ignore[at] != 0 {
						t.Errorf("byte %d of buffer %d is %#x in lli, not %#x, on %s\n%s", at, i, output[at], b, run.Input,
							d.functions[n])
						break
					}
					if b != want.Before[at] && want.Ignore[at] != 0xff {
						changed++
					}
				}
				output = output[len(want.After):]
			}
		}
		runs += len(d.runs)
	}
	t.Logf("%d of %d programs had a conclusive run; %d runs, which changed %d defined bytes", executed, *programCount,
		runs, changed)
	assert.Greater(t, executed, *programCount*8/10)
	assert.Greater(t, changed, 20*runs)
}

// LLVM's optimiser knows the rules for poison, undef and byte order that lli cannot show.
func TestOptimisedProgramsRefine(t *testing.T) {
	layouts := []string{hostLayout, `target datalayout = "E-p:32:32-i64:64-n32"` + "\n"}
	compared := 0
	for done := 0; done < *programCount; done += batchSize {
		text := layouts[done/batchSize%2] + generate(*firstProgram+done, min(batchSize, *programCount-done))
		before, after := parse(t, text), parse(t, string(tool(t, text, "opt", "-S", "-O2")))
		source, target := interp.NewProgram(before), interp.NewProgram(after)
		for _, f := range before.Definitions()[1:] {
			found, n := source.Baseline(f, interp.Options{}).Check(target, after.Func(f.Name))
			compared += min(n, 1)
			if found != nil {
				t.Errorf("%s on %s\nat %v, from %v\n%s%s", found.Detail, found.Input, found.At, found.Origin, f, after.Func(f.Name))
			}
		}
	}
	t.Logf("%d of %d programs were compared", compared, *programCount)
	assert.Greater(t, compared, *programCount*8/10)
}

const hostLayout = `target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"` + "\n"

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(module))
	return module
}
