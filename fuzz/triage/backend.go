package triage

import (
	"cmp"
	"context"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// backEnd is what decides which of llc's bugs a trial can meet.
type backEnd struct {
	compiles, bigEndian bool
	arch                target.Arch
	// askedGlobalISel says that an option picks that selector. AArch64 also takes it at -O0.
	askedGlobalISel, mayUseGlobalISel bool
}

func backEndOf(t trial.Trial) (b backEnd) {
	cmd := t.Pipelines[len(t.Pipelines)-1].On(t.Config, llvm.Modelled)
	if known, err := target.New(cmp.Or(t.Config.Triple, "x86_64"), "", ""); err == nil {
		b.arch = min(known.Arch(), target.RISCV32) // one back end serves both widths
		b.bigEndian = known.BigEndian()
	}
	b.compiles, b.askedGlobalISel = cmd.Tool == "llc", cmd.Values("global-isel") != nil
	b.mayUseGlobalISel = b.askedGlobalISel || cmd.Values("O0") != nil && b.arch == target.AArch64
	return b
}

// reaches reports whether the hit's pipeline could have the bug: one of a back end belongs to its architecture,
// and a wrong result to its selector, and to big-endian targets if its case has one. A crash names its own pass.
func (b *Bug) reaches(h *Hit, theirs backEnd) bool {
	if b.trial.Component == h.Component && b.trial.Model() != nil || !b.backEnd.compiles {
		return true
	}
	return b.backEnd.arch == theirs.arch && (b.Case.Kind == corpus.Crash ||
		(!b.backEnd.askedGlobalISel || theirs.mayUseGlobalISel) && (!b.backEnd.bigEndian || theirs.bigEndian))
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
		of[i] = unedited(&plain)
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
