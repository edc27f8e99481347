package campaign

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/mutate"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// One block in this many is made of mutants, where there are seeds.
const mutantEvery = 8

// family is corpus functions that share a configuration, and so can share a process.
type family struct {
	config llvm.Config
	layout *ir.Layout
	funcs  []*ir.Func
}

// Breed makes some of the plan's blocks mutants of a corpus's cases. Crashes are left out, since most of their
// mutants would crash again and each costs processes of its own. A plan that pins its target breeds nothing.
func (p *Plan) Breed(c *corpus.Corpus) {
	if subject.ConfigKey(p.Pinned) != subject.ConfigKey(llvm.Config{}) {
		return
	}
	p.families = map[string][]*family{}
	byConfig := map[string]*family{}
	for _, stored := range c.Cases {
		if stored.Kind == corpus.Crash || !p.has(stored.Component) {
			continue
		}
		_, subjects, _ := subject.OfCase(stored.Path, stored) // corpus run names the damaged ones
		for _, s := range subjects {
			key := stored.Component + s.Module.Layout.Text + subject.ConfigKey(s.Config)
			if byConfig[key] == nil {
				byConfig[key] = &family{config: s.Config, layout: s.Module.Layout}
			}
			for _, f := range s.Module.Definitions() {
				byConfig[key].funcs = append(byConfig[key].funcs, f)
				// Listed once for each member, so that a family is drawn in proportion to its size.
				p.families[stored.Component] = append(p.families[stored.Component], byConfig[key])
			}
		}
	}
}

func (p *Plan) has(component string) bool {
	for _, c := range p.Components {
		if c.Info().Name == component {
			return true
		}
	}
	return false
}

// mutants builds the block if it is one of mutants, and else returns nil.
func (p *Plan) mutants(block Block, stream gen.Stream) *differ.Batch {
	families, number := p.families[stream.Component], block.First/gen.BlockSize
	if len(families) == 0 || number%mutantEvery != mutantEvery-1 {
		return nil
	}
	chosen := gen.Pick(stream.ForBlock(number), families...)
	batch := &differ.Batch{Module: ir.NewModule(), Config: chosen.config}
	batch.Module.Triple, batch.Module.Layout = chosen.config.Triple, chosen.layout
	for index := block.First; index < block.First+block.Count; index++ {
		r := stream.ForCase(index)
		f := batch.Module.Import(gen.Pick(r, chosen.funcs...), stream.Component+"_"+strconv.Itoa(index))
		mutate.Func(r, f, gen.Pick(r, gen.Pick(r, families...).funcs...), chosen.config)
		batch.Funcs = append(batch.Funcs, f)
	}
	return batch
}
