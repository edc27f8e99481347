//go:build !linux || !(amd64 || arm64)

package machine

import (
	"os"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

const hostRunsX86 = false

var (
	driverFilter []byte
	errNoFilter  = &ToolError{"this host", "cannot confine the code under test", "use Linux on x86-64 or AArch64"}
)

func memoryProgram() (*os.File, string, error) { return nil, "", errNoFilter }

// confined lets only a bare board run, whose code has no system calls to make.
func confined(m *Machine, spec proc.Spec) (proc.Spec, error) {
	if !m.bare {
		return spec, errNoFilter
	}
	return spec, nil
}
