// Package mir judges what QEMU cannot show of llc's code for RISC-V, in the machine IR of the whole pipeline: the
// alignment of vector accesses, and the vendors' indexed forms.
package mir

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// Judge runs the batch's command up to the end of selection, on the functions that may need it. It does nothing on
// other targets. Crashes are left to the execute judge.
func Judge(ctx context.Context, b *judge.Batch) error {
	targets, unknown := facts.NewTargets(llvm.Config{
		Triple: cmp.Or(b.Command.Value("mtriple"), b.Module.Triple), CPU: b.Command.Value("mcpu"),
		Attrs: strings.Join(b.Command.Values("mattr"), ","),
	})
	if unknown != nil || targets.Arch() != target.RISCV32 && targets.Arch() != target.RISCV64 ||
		b.Command.Value("march") != "" && b.Command.Value("mtriple") == "" {
		return nil //nolint:nilerr // A target without a table is no RISC-V.
	}
	job := llvm.Job{Command: b.Command.Without("filetype").With("-stop-after=finalize-isel", "-simplify-mir")}
	subjects := map[*ir.Func]*subject{}
	for _, c := range b.Cases {
		s := &subject{c, targets.Of(c.Source), interp.Options{Effort: b.Effort, First: c.First}}
		if !c.Result.Verdict.BlamesLLVM() && c.Result.Verdict != verdict.Skipped &&
			(s.target.Has("xtheadmemidx") || s.target.Has("xcvmem") || s.mayMisalign()) {
			job.Funcs, subjects[c.Source] = append(job.Funcs, c.Source), s
		}
	}
	if job.Funcs == nil {
		return nil
	}
	layout, err := ir.ParseLayout(subjects[job.Funcs[0]].target.DataLayout()) // llc overrules the module's
	if err != nil {
		return err
	}
	program := interp.NewProgram(b.Module).Under(layout, b.Command.Args)
	parts, err := b.Release.RunBatch(ctx, job)
	for _, part := range parts {
		if part.Failure != nil {
			continue
		}
		functions, err := mir.Parse(string(part.Stdout))
		if err != nil {
			return fmt.Errorf("output of %s: %w", job.Command, err)
		}
		for i, code := range facts.MachineFunctions(part.Funcs, functions) {
			if s := subjects[part.Funcs[i]]; code != nil {
				s.judgeAlignment(program, code)
				s.judgeVendorForms(program, code)
			}
		}
	}
	return err
}

type subject struct {
	*judge.Case
	target  *target.Target
	options interp.Options
}

func (s *subject) accuse(run *interp.Run, o verdict.Outcome) {
	o.Verdict, o.Kind, o.Judge = verdict.LLVMWrong, verdict.WrongValue, "mir"
	o.Witness, o.Input = run.Input.String(), run.Input
	s.Result.Raise(o)
}
