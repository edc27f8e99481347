package machine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// ToolError says that something which running code needs is missing or broken. It is no fault of the code.
type ToolError struct{ Tool, Problem, Cure string }

func (e *ToolError) Error() string { return e.Tool + " " + e.Problem + "; " + e.Cure }

func installCure(packages string) string {
	return "run scripts/setup.sh, or install Debian's " + packages
}

func findLinker() (string, error) {
	// The linker is not under test, so the newest one serves every release of llc.
	const newest, oldest = 34, 13
	var names []string
	for major := newest; major >= oldest; major-- {
		names = append(names, "ld.lld-"+strconv.Itoa(major))
	}
	return findTool("ld.lld", "lld-22", append(names, "ld.lld"))
}

func (m *Machine) emulatorPackage() string {
	if m.bare {
		return "qemu-system-arm"
	}
	return "qemu-user"
}

func (m *Machine) findEmulator() (string, error) {
	return findTool(m.emulator, m.emulatorPackage(), []string{m.emulator, m.emulator + "-static"})
}

func findTool(tool, debianPackage string, names []string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &ToolError{tool, "is not installed", installCure(debianPackage)}
}

// inScratchFolder calls work with a folder that is removed afterwards.
func inScratchFolder(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "lockstep-")
	if err != nil {
		return unusableScratch(err)
	}
	defer os.RemoveAll(dir)
	return work(dir)
}

func unusableScratch(err error) error {
	return &ToolError{"the temporary folder", "is unusable: " + err.Error(), "set TMPDIR to a writable folder with room"}
}

// finished is what a tool printed, and how it failed if it did.
type finished struct {
	stdout  []byte
	failure string
}

// start runs a tool and waits for it.
func start(ctx context.Context, spec proc.Spec) (finished, error) {
	ran, err := proc.Run(ctx, spec)
	if err != nil {
		return finished{failure: err.Error()}, ctx.Err()
	}
	done := finished{stdout: ran.Stdout}
	switch {
	case ran.OK():
		return done, nil
	case ran.Exceeded != proc.NoLimit:
		done.failure = "it ran out of time or memory"
	case ran.Signal != 0:
		done.failure = ran.Signal.String()
	default:
		done.failure = fmt.Sprint("exit status ", ran.Exit)
	}
	for line := range strings.Lines(string(ran.Stderr)) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(line, "warning:") {
			done.failure += ": " + line
			break
		}
	}
	return done, nil
}
