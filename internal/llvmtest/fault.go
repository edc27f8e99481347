package llvmtest

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Fault is a bug to plant in one tool of a build, by a wrapper script.
type Fault struct {
	Name, Tool string
	// Input, Output and Log are sed scripts for the IR that the tool reads, and for its two streams.
	Input, Output, Log string
	// Option is added to every run. Crash is a pattern on which the tool dies.
	Option, Crash string
	// Awk is a program for the IR that the tool reads. If it fails, the tool dies.
	Awk string
}

// Plant writes an opt and an llc into dir, and returns their build: the release with the fault.
func (f Fault) Plant(dir string, release *llvm.Release) (*llvm.Release, error) {
	for _, tool := range []string{"opt", "llc"} {
		path, err := release.Tool(tool)
		if err != nil {
			return nil, err
		}
		run := llvm.Quote(path) + ` "$@"`
		script := "exec " + run
		switch sed := func(script string) string { return "sed " + llvm.Quote(script) }; {
		case tool != f.Tool:
		case f.Input != "":
			script = sed(f.Input) + " | " + run
		case f.Output != "":
			script = run + " | " + sed(f.Output)
		case f.Log != "":
			script = "{ " + run + " 2>&1 >&3 | " + sed(f.Log) + " >&2; } 3>&1"
		case f.Crash != "":
			script = fmt.Sprintf("ir=$(cat)\n[[ $ir == *%s* ]] && kill -SEGV $$\n%s <<<\"$ir\"", llvm.Quote(f.Crash), run)
		case f.Awk != "":
			script = fmt.Sprintf("ir=$(awk %s) || kill -SEGV $$\nexec %s <<<\"$ir\"", llvm.Quote(f.Awk), run)
		default:
			script += " " + llvm.Quote(f.Option)
		}
		script = "#!/bin/bash\nset -o pipefail\n" + script + "\n"
		if err := os.WriteFile(filepath.Join(dir, tool), []byte(script), 0o755); err != nil {
			return nil, err
		}
	}
	return llvm.Find(dir)
}
