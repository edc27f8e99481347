package llvm

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

func TestDiagnoseCapturedLogs(t *testing.T) {
	aborted, exited := proc.Result{Exit: -1, Signal: syscall.SIGABRT}, proc.Result{Exit: 1}
	for _, c := range []struct {
		log                 string
		ending              proc.Result
		kind                FailureKind
		signature, function string
	}{
		{"fatal-error-22", aborted, Crash, "Do not know how to promote this operator's operand! in RISC-V DAG->DAG Pattern Instruction Selection", "f"},
		{"cannot-select-22", aborted, Crash, "Cannot select: intrinsic llvm.arm.space in X86 DAG->DAG Instruction Selection", "f"},
		{"segfault-19", proc.Result{Exit: -1, Signal: syscall.SIGSEGV}, Crash, "SIGSEGV at EVT::isExtendedVector in RISC-V DAG->DAG Pattern Instruction Selection", "f"},
		{"broken-output-19", aborted, BrokenOutput, "Instruction does not dominate all uses!", ""},
		{"hang-22", proc.Result{Exit: -1, Signal: syscall.SIGABRT, Exceeded: proc.TimeLimit}, Hang, "hang in codegenprepare", "f"},
		{"global-isel-22", aborted, Crash, "unable to lower function in IRTranslator", "g"},
		{"invalid-22", exited, InvalidInput, "Instruction does not dominate all uses!", ""},
		{"syntax-22", exited, InvalidInput, "value doesn't match function result type '_'", ""},
		{"diagnostic-22", exited, Declined, "invalid instruction mnemonic 'bogus'", ""},
	} {
		t.Run(c.log, func(t *testing.T) {
			var err error
			c.ending.Stderr, err = os.ReadFile(filepath.Join("testdata", "failures", c.log+".txt"))
			require.NoError(t, err)
			f := diagnose(Command{}, &c.ending)
			assert.Equal(t, c.kind, f.Kind)
			assert.Equal(t, c.signature, f.Signature)
			assert.Equal(t, c.function, f.Function)
		})
	}
}

func TestAKillFromOutsideIsNotLLVMsFault(t *testing.T) {
	assert.False(t, diagnose(Command{}, &proc.Result{Exit: -1, Signal: syscall.SIGKILL}).IsFault())
}

func TestQuote(t *testing.T) {
	for word, want := range map[string]string{
		"-O2": "-O2", "-mattr=+v,-c": "-mattr=+v,-c", "": "''", "$(x)": "'$(x)'", "it's": `"it's"`,
		"-passes=print<scalar-evolution>": "-passes='print<scalar-evolution>'",
	} {
		assert.Equal(t, want, Quote(word))
	}
}
