package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

func (a *app) compareCommand() *cobra.Command {
	var only string
	cmd := &cobra.Command{
		Use:   "compare SRC [TGT]",
		Short: "Test whether TGT refines SRC; needs no LLVM",
		Long: `Runs each function of SRC and the one of that name in TGT on the same inputs,
and prints an input on which they part. With one file it compares @tgt with
@src, and @tgtNAME with @srcNAME.

Exit status: 0 no counterexample; 1 a counterexample; 2 bad input, or no pair
could be run.`,
		Example: `  lockstep compare pair.ll
  opt -S -passes=instcombine before.ll | lockstep compare before.ll -`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, paths []string) error { return a.compare(cmd.Context(), paths, only) },
	}
	cmd.Flags().StringVar(&only, "function", "", "compare only this function of SRC")
	return cmd
}

// compared is the answer for one pair.
type compared struct {
	File     string `json:"file"`
	Function string `json:"function"`
	Result   string `json:"result"` // refines, refuted or not-run
	Detail   string `json:"detail"`
	Runs     int    `json:"runs"`
	Complete bool   `json:"complete"`
	Witness  string `json:"witness,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
}

// loadModule reads a file for the interpreter, which has no use for its RUN lines.
func (a *app) loadModule(ctx context.Context, path string) (*ir.Module, error) {
	file, err := input.Loader{Stdin: a.stdin, Release: a.release, Triple: a.config.Triple}.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	return file.Variants[0].Module, nil
}

func (a *app) compare(ctx context.Context, paths []string, only string) error {
	source, err := a.loadModule(ctx, paths[0])
	target, twoFiles := source, len(paths) == 2
	if err == nil && twoFiles {
		target, err = a.loadModule(ctx, paths[1])
	}
	if err != nil {
		return err
	}
	if source.Layout.Text != "" && target.Layout.Text != "" && source.Layout.Text != target.Layout.Text {
		return fmt.Errorf("%s and %s have different data layouts", paths[0], paths[1])
	}
	layout := source.Layout
	if layout.Text == "" {
		layout = target.Layout // opt adds one
	}
	before, after := interp.NewProgram(source).Under(layout, nil), interp.NewProgram(target).Under(layout, nil)
	pairs, ran := 0, false
	for _, f := range source.Definitions() {
		name, isSource := f.Name, twoFiles
		if !twoFiles {
			name, isSource = strings.CutPrefix(f.Name, "src")
			name = "tgt" + name
		}
		if !isSource || only != "" && f.Name != strings.TrimPrefix(only, "@") {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		// Whatever made the second file may have worked across functions. Naming one vouches for it.
		options := interp.Options{Effort: interp.Patient, WholeModule: twoFiles && only == ""}
		options.Constructors = options.WholeModule && target.Lookup("llvm.global_ctors") != nil
		each := comparePair(before, after, f, target.Func(name), options)
		each.File, pairs, ran = paths[0], pairs+1, ran || each.Runs > 0
		if err := a.printCompared(each); err != nil {
			return err
		}
	}
	switch {
	case pairs == 0:
		return fmt.Errorf("%s defines no @%s", paths[0], strings.TrimPrefix(cmp.Or(only, "src"), "@"))
	case !ran:
		return errors.New("nothing could be compared")
	}
	return nil
}

func comparePair(before, after *interp.Program, source, target *ir.Func, options interp.Options) compared {
	each := compared{Function: source.Name, Result: "not-run"}
	switch {
	case target == nil || target.IsDeclaration():
		each.Detail = "it has no counterpart"
		return each
	case target.ValueType != source.ValueType:
		each.Detail = "the two functions have different types"
		return each
	}
	baseline := before.Baseline(source, options)
	defer baseline.Release()
	report := baseline.Compare(after, target)
	each.Runs, each.Detail = report.Compared, report.Reason
	if found := report.Counterexample; found != nil {
		each.Result, each.Detail, each.Witness = "refuted", found.String(), found.Input.String()
		each.Expected, each.Actual = found.Expected, found.Actual
	} else if report.Compared > 0 {
		each.Result, each.Detail, each.Complete = "refines", assurance(report), report.Complete
	}
	return each
}

// assurance says how much stands behind finding no counterexample.
func assurance(report interp.Report) string {
	text := fmt.Sprintf("runs compared: %d, which are not all the inputs there are", report.Compared)
	if report.Complete {
		text = fmt.Sprintf("runs compared: %d, which are all the defined inputs there are, undef aside", report.Compared)
	}
	if report.Blurred > 0 {
		text += fmt.Sprintf("\nin %d of them, bits of the result were a free choice and were not compared", report.Blurred)
	}
	if report.Ignored != "" {
		text += "\nignored in the target: " + report.Ignored
	}
	return text
}

func (a *app) printCompared(each compared) error {
	if each.Result == "refuted" {
		a.found()
	}
	if a.json {
		return printJSON(a.stdout, each)
	}
	text := fmt.Sprintf("@%s %s: %s", ir.QuoteName(each.Function), each.Result, each.Detail)
	if each.Witness != "" {
		text += "\ninput: " + each.Witness
	}
	_, err := fmt.Fprintln(a.stdout, strings.ReplaceAll(text, "\n", "\n  "))
	return err
}
