package llvm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var printIR = llvm.Command{Tool: "opt", Args: []string{"-S"}}

func functions(t *testing.T, names ...string) []*ir.Func {
	var text strings.Builder
	for i, name := range names {
		fmt.Fprintf(&text, "define i32 @%s() {\n  ret i32 %d\n}\n", name, i)
	}
	m, err := ir.Parse("test.ll", text.String())
	require.NoError(t, err)
	return m.Funcs
}

// outcomes gives each function's kind of failure, or "ok" if its part holds its output.
func outcomes(t *testing.T, release *llvm.Release, funcs []*ir.Func) map[string]string {
	parts, err := release.RunBatch(t.Context(), llvm.Job{Command: printIR, Funcs: funcs})
	require.NoError(t, err)
	got := map[string]string{}
	for _, part := range parts {
		for _, f := range part.Funcs {
			require.NotContains(t, got, f.Name)
			if part.Failure != nil {
				got[f.Name] = string(part.Failure.Kind)
			} else if strings.Contains(string(part.Stdout), "@"+f.Name+"(") {
				got[f.Name] = "ok"
			}
		}
	}
	return got
}

func TestFailuresAreTracedToTheirFunctions(t *testing.T) {
	t.Parallel()
	release := llvmtest.Wrap(t, "opt", `in=$(cat)
case $in in
  *@boom*) kill -SEGV $$ ;;
  *@spin*) while :; do :; done ;;
  *@picky*) echo 'error: not this one' >&2; exit 1 ;;
  *@left*@right*) kill -SEGV $$ ;;
esac
exec "$REAL" "$@" <<<"$in"`).WithPatience(300 * time.Millisecond)
	assert.Equal(t, map[string]string{
		"a": "ok", "boom": "crash", "b": "ok", "spin": "hang", "picky": "declined", "c": "ok", "left": "ok", "right": "ok",
	}, outcomes(t, release, functions(t, "a", "boom", "b", "spin", "picky", "c", "left", "right")))
}

func TestAWrongHintBlamesNobody(t *testing.T) {
	t.Parallel()
	release := llvmtest.Wrap(t, "opt", `in=$(cat)
if [[ $in == *@boom* ]]; then echo "Running pass \"x\" on function \"a\"" >&2; kill -SEGV $$; fi
exec "$REAL" "$@" <<<"$in"`)
	assert.Equal(t, map[string]string{"a": "ok", "b": "ok", "boom": "crash"}, outcomes(t, release, functions(t, "a", "b", "boom")))
}

func TestUntilFaultStopsAtTheFirstCrash(t *testing.T) {
	t.Parallel()
	release := llvmtest.Wrap(t, "opt", `in=$(cat); [[ $in == *@boom* ]] && kill -SEGV $$; exec "$REAL" "$@" <<<"$in"`)
	assert.Equal(t, map[string]string{"boom1": "crash", "boom2": "declined"},
		outcomes(t, release.UntilFault(&llvm.Failure{Kind: llvm.Crash}), functions(t, "boom1", "boom2")))
}

// countingOpt crashes on any function whose name starts with boom, and counts its launches.
func countingOpt(t *testing.T, dump string) (release *llvm.Release, launches func() int) {
	log := filepath.Join(t.TempDir(), "launches")
	release = llvmtest.Wrap(t, "opt", `in=$(cat); echo >>`+log+`
name=$(grep -om1 'boom[0-9]*' <<<"$in")
if [ -n "$name" ]; then `+dump+`; kill -SEGV $$; fi
exec "$REAL" "$@" <<<"$in"`)
	return release, func() int {
		text, _ := os.ReadFile(log)
		return len(text)
	}
}

func TestCrashesCostFewLaunches(t *testing.T) {
	t.Parallel()
	const named = `echo "Running pass \"x\" on function \"$name\"" >&2`
	const narrated = `[[ $* == *-debug-pass-manager* ]] && echo "Running pass: X on $name (1 instruction)" >&2`
	for _, c := range []struct {
		name, dump        string
		crashes, launches int
	}{
		{"one crash", named, 1, 3},
		{"three crashes share the last run of the rest", named, 3, 8},
		{"a dump without a name is narrated, not halved", narrated, 1, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			var names []string
			for i := range 40 {
				if names = append(names, fmt.Sprint("f", i)); i%10 == 5 && i/10 < c.crashes {
					names[i] = fmt.Sprint("boom", i)
				}
			}
			release, launches := countingOpt(t, c.dump)
			parts, err := release.RunBatch(t.Context(), llvm.Job{
				Command: llvm.Command{Tool: "opt", Args: []string{"-S", "-passes=dce"}}, Funcs: functions(t, names...),
			})
			require.NoError(t, err)
			var seen []string
			for _, part := range parts {
				for _, f := range part.Funcs {
					seen = append(seen, f.Name)
					assert.Equal(t, strings.HasPrefix(f.Name, "boom"), part.Failure != nil, f.Name)
				}
			}
			assert.ElementsMatch(t, names, seen)
			assert.Equal(t, c.launches, launches())
		})
	}
}

func TestSparesGiveEachInputItsOwnAnswer(t *testing.T) {
	t.Parallel()
	release, stop := llvmtest.Release(t).WithSpares(1)
	defer stop()
	for i, args := range [][]string{{"-S"}, {"-S"}, {"-S"}, {"-disable-output"}, {"-S"}} {
		name := fmt.Sprint("f", i)
		out, err := release.Run(t.Context(), llvm.Command{Tool: "opt", Args: args}, []byte(functions(t, name)[0].Module.String()))
		require.NoError(t, err)
		require.Nil(t, out.Failure)
		assert.Equal(t, args[0] == "-S", strings.Contains(string(out.Stdout), "@"+name+"("))
	}
}

func TestABrokenToolIsAnErrorAndNoVerdict(t *testing.T) {
	t.Parallel()
	_, err := llvmtest.Wrap(t, "opt", `kill -SEGV $$`).RunBatch(t.Context(), llvm.Job{Command: printIR, Funcs: functions(t, "a", "b")})
	assert.NotErrorAs(t, err, new(*llvm.UnusableError))
	assert.ErrorContains(t, err, "scripts/setup.sh")
}

func TestFind(t *testing.T) {
	t.Parallel()
	modelled := llvmtest.Release(t)
	assert.Equal(t, llvm.Modelled, modelled.Major)
	assert.True(t, slices.ContainsFunc(llvm.Installed(), func(r *llvm.Release) bool { return r.Dir() == modelled.Dir() }))

	broken := t.TempDir()
	require.NoError(t, os.Symlink("/bin/false", filepath.Join(broken, "opt")))
	for spec, want := range map[string]string{
		"12": "too old", "99": "scripts/setup.sh --llvm 99", t.TempDir(): "neither a major version nor a folder", broken: "is broken",
	} {
		_, err := llvm.Find(spec)
		assert.ErrorContains(t, err, want)
	}
}

func TestPassLimitNamesThePassAndCleansTheLog(t *testing.T) {
	t.Parallel()
	reached := ""
	release := llvmtest.Release(t).WithPassLimit(2, func(number int, pass string) {
		if number == 2 {
			reached = pass
		}
	})
	out, err := release.Run(t.Context(), llvm.Command{Tool: "opt", Args: []string{"-S", "-passes=sroa,instcombine,dce"}},
		[]byte(functions(t, "f")[0].Module.String()))
	require.NoError(t, err)
	assert.Contains(t, strings.ToLower(reached), "instcombine")
	assert.Empty(t, out.Stderr)
}

func TestInvalidInputWithDebugInformationIsNoFault(t *testing.T) {
	const text = "define i8 @f() {\n %x = add i8 %x, 1\n ret i8 %x\n}\n" +
		"!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
	for _, cmd := range []llvm.Command{printIR, {Tool: "llc"}} {
		out, err := llvmtest.Release(t).Run(t.Context(), cmd, []byte(text))
		require.NoError(t, err)
		require.NotNil(t, out.Failure)
		assert.Equal(t, llvm.InvalidInput, out.Failure.Kind, out.Failure.Log)
	}
}

func TestASlowBatchIsNotTriedAgainForEachOfItsFunctions(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "launches")
	// It sleeps for each function, and names the first when it is stopped.
	release := llvmtest.Wrap(t, "opt", `in=$(cat); echo >>`+log+`
trap 'echo "Running pass \"x\" on function \"$(grep -om1 "slow[0-9]*" <<<"$in")\"" >&2; exit 134' ABRT
sleep "$(($(grep -c ^define <<<"$in") * 4))e-2" & wait
exec "$REAL" "$@" <<<"$in"`)
	var names []string
	for i := range 35 {
		names = append(names, fmt.Sprint("slow", i))
	}
	got := outcomes(t, release, functions(t, names...))
	for _, name := range names {
		assert.Equal(t, "ok", got[name])
	}
	launches, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(launches), 5)
}
