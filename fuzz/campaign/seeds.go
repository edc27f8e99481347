package campaign

import (
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/mutate"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// One block in this many is made of mutants, where there are seeds.
const mutantEvery = 8

// family is corpus functions that share a configuration, and so can share a process.
type family struct {
	trial trial.Trial
	funcs []*ir.Func
}

// Breed makes some of the plan's blocks mutants of a corpus's cases. Crashes are left out, since most of their
// mutants would crash again and each costs processes of its own. A plan that pins anything breeds nothing.
func (p *Plan) Breed(c *corpus.Corpus, load triage.Loader) {
	if p.Pinned.Passes != "" || len(p.Pinned.Command("llc").Args) > 0 {
		return
	}
	p.families = map[string][]*family{}
	byKey := map[string]*family{}
	for _, stored := range c.Cases {
		if stored.Kind == corpus.Crash || !slices.Contains(p.Components, preset.Named(stored.Component)) {
			continue
		}
		t, err := load(stored)
		if err != nil {
			continue // corpus run names the damaged ones
		}
		key := t.Key()
		if byKey[key] == nil {
			byKey[key] = &family{trial: t}
		}
		for _, f := range t.Funcs() {
			byKey[key].funcs = append(byKey[key].funcs, f)
			// Listed once for each member, so that a family is drawn in proportion to its size.
			p.families[stored.Component] = append(p.families[stored.Component], byKey[key])
		}
	}
}

// mutants builds the block if it is one of mutants.
func (p *Plan) mutants(block Block, stream gen.Stream) (t trial.Trial, ok bool) {
	families, number := p.families[stream.Component], block.First/gen.BlockSize
	if len(families) == 0 || number%mutantEvery != mutantEvery-1 {
		return t, false
	}
	chosen := gen.Pick(stream.ForBlock(number), families...)
	t = chosen.trial.In(ir.NewModule())
	t.Module.Triple, t.Module.Layout = chosen.trial.Module.Triple, chosen.trial.Module.Layout
	for index := block.First; index < block.First+block.Count; index++ {
		r := stream.ForCase(index)
		f := t.Module.Import(gen.Pick(r, chosen.funcs...), stream.Component+"_"+strconv.Itoa(index))
		mutate.Func(r, f, gen.Pick(r, gen.Pick(r, families...).funcs...), t.Config)
		t.Functions = append(t.Functions, f.Name)
	}
	return t, true
}
