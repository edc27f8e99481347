package triage

import (
	"cmp"
	"context"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// reaches reports whether the hit's pipeline could have the bug: one of a back end belongs to its architecture,
// and a wrong result to its selector, and to big-endian targets if its case has one. A crash names its own pass.
func (b *Bug) reaches(h *Hit) bool {
	if b.trial.Component == h.Component && b.trial.Model() != nil {
		return true
	}
	compiles := func(t trial.Trial) bool { return t.Pipelines[len(t.Pipelines)-1].Tool == "llc" }
	return !compiles(b.trial) || architecture(b.trial) == architecture(h.Trial) &&
		(b.Case.Kind == corpus.Crash || (!mayUseGlobalISel(b.trial, false) || mayUseGlobalISel(h.Trial, true)) &&
			(!isBigEndian(b.trial) || isBigEndian(h.Trial)))
}

// mayUseGlobalISel reports whether llc is asked for that selector or, with byDefault, takes it at -O0 on AArch64.
func mayUseGlobalISel(t trial.Trial, byDefault bool) bool {
	cmd := t.Pipelines[len(t.Pipelines)-1].On(t.Config, llvm.Modelled)
	return cmd.Values("global-isel") != nil || byDefault && cmd.Values("O0") != nil && architecture(t) == target.AArch64
}

func architecture(t trial.Trial) target.Arch {
	known, err := target.New(cmp.Or(t.Config.Triple, "x86_64"), "", "")
	if err != nil {
		return 0
	}
	return min(known.Arch(), target.RISCV32) // one back end serves both widths
}

func isBigEndian(t trial.Trial) bool {
	known, err := target.New(t.Config.Triple, "", "")
	return err == nil && strings.HasPrefix(known.DataLayout(), "E")
}

// passOnSelectionDAG reports for each hit whether llc gets it right with that selector, if it had another.
func passOnSelectionDAG(ctx context.Context, o trial.Options, hits []*Hit) ([]bool, error) {
	selectors := []string{"global-isel", "fast-isel"}
	var all []*experiment
	of := make([]*experiment, len(hits))
	for i, h := range hits {
		p := h.Pipelines[0]
		cmd := p.On(h.Config, llvm.Modelled)
		if p.Tool != "llc" || len(cmd.Without(append(selectors, "O0")...).Args) == len(cmd.Args) {
			continue
		}
		plain := *h
		p.Command = p.Without(selectors...).With("-global-isel=0", "-fast-isel=0")
		plain.Pipelines = []trial.Pipeline{p}
		plain.Config.Flags = llvm.Command{Args: h.Config.Flags}.Without(selectors...).Args
		of[i] = &experiment{hit: &plain, module: h.Module}
		all = append(all, of[i])
	}
	if err := conduct(ctx, o, all); err != nil {
		return nil, err
	}
	passes := make([]bool, len(hits))
	for i, e := range of {
		passes[i] = e != nil && e.passes()
	}
	return passes, nil
}
