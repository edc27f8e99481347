package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

type runFlags struct {
	function, witness string
	trace             bool
}

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run FILE [--input WITNESS]",
		Short: "Run a function in the interpreter; needs no LLVM",
		Long: `Runs one function on the given input, which may be the witness of a finding, or
else on one that it chooses. Prints how the run ends, its effects, and the
memory that it changed.

Exit status: 0 the run ended, if only in undefined behaviour; 2 bad input, or
the interpreter could not finish it.`,
		Example: `  lockstep run pair.ll --function tgt --input '%x=-128, %y=poison' --trace
  lockstep run sum.ll --input '%p=&a[0], %n=2; a: 8 bytes, i32 a[0]=5, i32 a[4]=7'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return a.run(cmd.Context(), paths[0], flags) },
	}
	cmd.Flags().StringVar(&flags.function, "function", "", "the function to run (default: the only one, @main or @src)")
	cmd.Flags().StringVar(&flags.witness, "input", "", "the arguments and memory, written as a witness")
	cmd.Flags().BoolVar(&flags.trace, "trace", false, "show each instruction and its result")
	return cmd
}

// ran is one run.
type ran struct {
	File     string   `json:"file"`
	Function string   `json:"function"`
	Input    string   `json:"input"`
	Outcome  string   `json:"outcome"`
	Trace    []string `json:"trace,omitempty"`
	Lines    []string `json:"lines"`
}

func (a *app) run(ctx context.Context, path string, flags runFlags) error {
	module, err := a.loadModule(ctx, path)
	if err != nil {
		return err
	}
	f, err := functionToRun(module, flags.function)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	program := interp.NewProgram(module)
	in, err := inputToRun(program, f, flags.witness)
	if err != nil {
		return fmt.Errorf("%s: @%s: %w", path, f.Name, err)
	}
	result := ran{File: path, Function: f.Name, Input: in.String()}
	if flags.trace {
		program = program.Watched(tracer(in, &result.Trace))
	}
	run := program.Run(f, in, interp.Options{})
	result.Outcome, result.Lines = run.Outcome.String(), run.Describe(f)
	if a.json {
		err = printJSON(a.stdout, result)
	} else {
		lines := slices.Concat([]string{"input: " + result.Input}, result.Trace, result.Lines)
		_, err = fmt.Fprintln(a.stdout, strings.Join(lines, "\n"))
	}
	if run.Outcome == interp.Unsupported || run.Outcome == interp.OutOfFuel {
		a.status = exitTrouble
	}
	return err
}

func functionToRun(module *ir.Module, name string) (*ir.Func, error) {
	defined, wanted := module.Definitions(), []string{"main", "src"}
	if name != "" {
		wanted = []string{strings.TrimPrefix(name, "@")}
	} else if len(defined) == 1 {
		return defined[0], nil
	}
	for _, each := range wanted {
		if f := module.Func(each); f != nil && !f.IsDeclaration() {
			return f, nil
		}
	}
	if name != "" {
		return nil, fmt.Errorf("it defines no @%s", wanted[0])
	}
	return nil, fmt.Errorf("it defines %d functions; name one with --function", len(defined))
}

// inputToRun reads the witness. Without one it takes the first input that gives a conclusive run, or else any.
func inputToRun(program *interp.Program, f *ir.Func, witness string) (in *interp.Input, err error) {
	if witness != "" {
		return program.ParseInput(f, witness)
	}
	summary := program.Explore(f, interp.Options{Effort: interp.Thorough}, func(run *interp.Run) bool {
		if in == nil || run.Conclusive() {
			in = run.Input
		}
		return !run.Conclusive() && !in.IsProcess()
	})
	if in == nil {
		return nil, fmt.Errorf("it cannot be run: %s", summary.Reason)
	}
	return in, nil
}

func tracer(in *interp.Input, lines *[]string) func(*ir.Value, int, interp.Value) {
	const most = 100_000
	names := map[*ir.Func]*ir.Names{}
	return func(v *ir.Value, depth int, result interp.Value) {
		if len(*lines) >= most {
			*lines = append((*lines)[:most], fmt.Sprintf("(the trace ends after %d steps)", most))
			return
		}
		f := v.Block.Func
		if names[f] == nil {
			names[f] = ir.NamesOf(f)
		}
		line := strings.Repeat("  ", depth) + strings.Join(strings.Fields(names[f].Instr(v)), " ")
		if len(result) > 0 {
			line += "  ; " + in.Format(result, v.Type)
		}
		*lines = append(*lines, line)
	}
}
