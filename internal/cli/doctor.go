package cli

import (
	"context"
	"fmt"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/fuzz/judge/execute"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say what is installed, what is missing, and how to get it",
		Long: `Tries each tool, and runs a program on each machine. The status is 2 if opt, llc, ld.lld or
QEMU is missing or broken; with --no-execute, only opt and llc count.`,
		Example: "  lockstep doctor\n  lockstep doctor --llvm ~/llvm-project/build/bin",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.doctor(cmd) },
	}
}

type toolCheck struct {
	Name     string `json:"name"`
	OK       bool   `json:"ok"`
	Required bool   `json:"required"`
	Detail   string `json:"detail"` // where it is, or how to get it
}

type diagnosis struct {
	OK    bool        `json:"ok"`
	Tools []toolCheck `json:"tools"`
}

func (d *diagnosis) add(name string, required bool, place string, err error) {
	if err != nil {
		place, d.OK = err.Error(), d.OK && !required
	}
	d.Tools = append(d.Tools, toolCheck{name, err == nil, required, place})
}

func (a *app) doctor(cmd *cobra.Command) error {
	d := diagnosis{OK: true}
	if release, err := a.release(); err != nil {
		d.add("opt and llc", true, "", err)
	} else {
		for _, tool := range []string{"opt", "llc"} {
			path, err := release.Tool(tool)
			if err == nil {
				err = release.Usable(cmd.Context(), llvm.Command{Tool: tool}, "")
			}
			d.add(tool, true, fmt.Sprintf("LLVM %s, build %s, %s", release.Version, release.Build(), path), err)
		}
		path, err := tryClang(cmd.Context(), release)
		d.add("clang", false, path, err)
	}
	tried := map[string]bool{}
	for _, row := range profile.Rows() {
		if cfg := (llvm.Config{Triple: row.Triple}); row.Machine != nil && !tried[row.Machine.Name] && execute.CanRun(cfg) {
			tried[row.Machine.Name] = true
			d.add("running "+row.Machine.Name, !a.noExecute, "linked and ran a program", execute.Try(cmd.Context(), cfg))
		}
	}
	installed := map[int]bool{}
	for _, release := range llvm.Installed() {
		installed[release.Major] = true
		d.add("LLVM "+strconv.Itoa(release.Major), false, release.Version+", "+release.Dir(), nil)
	}
	for major := llvm.Oldest; major <= llvm.Modelled; major++ {
		if !installed[major] {
			d.add("LLVM "+strconv.Itoa(major), false, "", fmt.Errorf("for bisect: scripts/setup.sh --llvm %d", major))
		}
	}
	if !d.OK {
		a.status = exitTrouble
	}
	if a.json {
		return printJSON(a.stdout, d)
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, tool := range d.Tools {
		state := "ok"
		if !tool.OK {
			state = map[bool]string{true: "MISSING", false: "absent"}[tool.Required]
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", state, tool.Name, tool.Detail)
	}
	return table.Flush()
}

func tryClang(ctx context.Context, release *llvm.Release) (string, error) {
	path, err := release.Tool("clang")
	if err == nil {
		compile := llvm.Command{Tool: "clang", Args: []string{"-x", "c", "-S", "-emit-llvm", "-o", "-", "-"}}
		if out, err := release.Run(ctx, compile, nil); err == nil && out.Failure == nil && len(out.Stdout) > 0 {
			return path, nil
		}
	}
	return "", fmt.Errorf("needed only for C and C++ input; install clang-%d, or run scripts/setup.sh", release.Major)
}
