package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lockstep": main})
}

// TestScripts runs testdata/script. Besides testscript's own commands, a script has
//
//	exits N COMMAND...   as exec, but the status must be N
//	jsonlines            each line of the last standard output is a JSON object
//
// and $OPT, $LLC and $CLANG of LLVM 22, and $REPO.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(t, err)
	vars := []string{"REPO=" + repo, "LOCKSTEP_TOOLS=" + llvm.ToolsDir()}
	for _, tool := range []string{"opt", "llc", "clang"} {
		path, err := llvmtest.Release(t).Tool(tool)
		require.NoError(t, err)
		vars = append(vars, strings.ToUpper(tool)+"="+path)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "jsonlines": jsonLines},
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if exit := new(exec.ExitError); errors.As(ts.Exec(args[1], args[2:]...), &exit) {
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("the status is %d, not %d", got, want)
	}
}

func jsonLines(ts *testscript.TestScript, _ bool, _ []string) {
	out := ts.ReadFile("stdout")
	if out == "" {
		ts.Fatalf("no output")
	}
	for line := range strings.Lines(out) {
		var object map[string]json.RawMessage
		ts.Check(json.Unmarshal([]byte(line), &object))
	}
}
