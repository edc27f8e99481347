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
		Use:     "doctor",
		Short:   "Say what is installed, what is missing, and how to get it",
		Long:    "Tries each tool. The status is 2 only if the oracle's opt or llc is missing or broken.",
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
				err = release.Usable(cmd.Context(), llvm.Command{Tool: tool, Args: []string{"-o", "/dev/null"}}, "")
			}
			d.add(tool, true, "LLVM "+release.Version+", "+path, err)
		}
		path, err := release.Tool("clang")
		if err != nil {
			err = fmt.Errorf("needed only for C and C++ input; install clang-%d, or run scripts/setup.sh", release.Major)
		}
		d.add("clang", false, path, err)
	}
	tried := map[string]bool{}
	for _, row := range profile.Rows() {
		if row.Machine != nil && !tried[row.Machine.Name] {
			tried[row.Machine.Name] = true
			d.add("running "+row.Machine.Name, false, "works", execute.Try(context.Background(), llvm.Config{Triple: row.Triple}))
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
