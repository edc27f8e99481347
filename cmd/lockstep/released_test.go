package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// The first release wrote testdata/released, and its docs had the examples below. None of them may ever change.

func TestReleasedRunsOpenWhole(t *testing.T) {
	for _, name := range []string{"night/fuzz", "night/replay", "morning"} {
		dir := filepath.Join("testdata", "released", name)
		run, err := corpus.ReadRun(dir)
		require.NoError(t, err)
		assert.Empty(t, run.Troubles())
		assert.Equal(t, name == "morning", run.Merged)

		// Every field that was stored comes out again when the run is written anew.
		merged := corpus.Merged{Run: run}
		require.NoError(t, merged.Store(t.TempDir()))
		assertHolds(t, name, readJSON(t, filepath.Join(run.Dir, "run.json")), readJSON(t, filepath.Join(dir, "run.json")))
		files, _ := filepath.Glob(filepath.Join(dir, "findings", "*", "*"))
		for _, file := range files {
			relative, _ := filepath.Rel(dir, file)
			if again := filepath.Join(run.Dir, relative); filepath.Ext(file) == ".json" {
				assertHolds(t, relative, readJSON(t, again), readJSON(t, file))
			} else {
				assert.Equal(t, readFile(t, file), readFile(t, again))
			}
		}
	}
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func readJSON(t *testing.T, path string) json.RawMessage { return json.RawMessage(readFile(t, path)) }

// assertHolds allows objects to have gained fields, and nothing else.
func assertHolds(t *testing.T, where string, got, want json.RawMessage) {
	var gotFields, wantFields map[string]json.RawMessage
	var gotList, wantList []json.RawMessage
	switch {
	case json.Unmarshal(want, &wantFields) == nil && json.Unmarshal(got, &gotFields) == nil:
		for name := range wantFields {
			assertHolds(t, where+"."+name, gotFields[name], wantFields[name])
		}
	case json.Unmarshal(want, &wantList) == nil && json.Unmarshal(got, &gotList) == nil && len(gotList) == len(wantList):
		for i := range wantList {
			assertHolds(t, where, gotList[i], wantList[i])
		}
	default:
		assert.Equal(t, string(want), string(got), where)
	}
}

func TestAReleasedCorpusOpensWhole(t *testing.T) {
	c, err := corpus.Open(filepath.Join("testdata", "released", "corpus"))
	require.NoError(t, err)
	assert.Empty(t, c.Damaged)
	require.NotEmpty(t, c.Cases)
	for _, each := range c.Cases {
		assert.Equal(t, each.Source, each.String())
	}
}

func Example_scev() {
	m, _ := ir.Parse("count.ll", `
define void @count() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  %more = icmp ult i32 %next, 30
  br i1 %more, label %loop, label %done
done:
  ret void
}`)
	a := scev.New(m.Func("count"))
	defer a.Close()
	loop := a.Loops().All[0]
	i := loop.Header.First()

	facts, _ := a.Value(i)
	fmt.Println(facts.Expr, facts.Unsigned, facts.Exit, a.Counts(loop).Exact)

	next := i.Next()
	next.SetArg(1, ir.Const(ir.I32, 10))
	a.ForgetValue(next)
	fmt.Println(a.Counts(loop).Exact)
	// Output:
	// {0,+,3}<nuw><nsw><%loop> [0,28) 27 9
	// 2
}

func Example_interpreter() {
	module, _ := ir.Parse("a.ll", "define i8 @f(i1 %c) {\n  %r = select i1 %c, i8 3, i8 4\n  ret i8 %r\n}")
	output, _ := ir.Parse("b.ll", "define i8 @f(i1 %c) {\n  ret i8 4\n}")
	f := module.Func("f")

	program := interp.NewProgram(module)
	program.Explore(f, interp.Options{Effort: interp.Thorough}, func(run *interp.Run) bool {
		if run.Conclusive() {
			fmt.Println(run.Input, "gives", run.Input.Format(run.Result, f.Result()))
		}
		return true
	})
	counterexample, runs := program.Baseline(f, interp.Options{}).Check(interp.NewProgram(output), output.Func(f.Name))
	fmt.Println(counterexample.Input, runs > 0)
	// Output:
	// %c=false gives 4
	// %c=true gives 3
	// %c=true true
}
