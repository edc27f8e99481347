package campaign

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/recipe"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Plan decides which programs a campaign tries.
type Plan struct {
	Seed       uint64
	Components []*preset.Preset
	Pinned     llvm.Config // what the user set
	// Cases is the total over all components and shards. With 0 the cases never end.
	Cases int
	// Shard counts from 1. The zero values are one shard of one.
	Shard, Shards int
	// NoSwarms turns every construct on in every case, to measure what swarms gain.
	NoSwarms bool

	families map[string][]*family // by component
}

// Block is consecutive cases of one component that share a configuration.
type Block struct {
	Component    *preset.Preset
	First, Count int
}

// Blocks lists the shard's blocks, with the components taking turns.
func (p *Plan) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for n, more := 0, true; more; n++ {
			more = false
			for component := range p.Components {
				if block, ok := p.block(component, n); ok {
					if more = true; !yield(block) {
						return
					}
				}
			}
		}
	}
}

// block returns a component's nth block in this shard, if it has so many. A counted campaign gives each shard one
// stretch of the cases; an endless one deals whole blocks out in turn.
func (p *Plan) block(component, n int) (Block, bool) {
	shard, shards := max(1, p.Shard)-1, max(1, p.Shards)
	c := p.Components[component]
	if p.Cases == 0 {
		return Block{c, (n*shards + shard) * gen.BlockSize, gen.BlockSize}, true
	}
	total := (p.Cases + len(p.Components) - 1 - component) / len(p.Components)
	start, end := total*shard/shards, total*(shard+1)/shards
	from := (start/gen.BlockSize + n) * gen.BlockSize
	first := max(start, from)
	count := min(end, from+gen.BlockSize) - first
	return Block{c, first, count}, count > 0
}

// Build generates a block's programs.
func (p *Plan) Build(block Block) (trial.Trial, error) {
	stream := gen.Stream{Seed: p.Seed, Component: block.Component.Name}
	if t, ok := p.mutants(block, stream); ok {
		return t, nil
	}
	t, recipes, err := p.draw(block.Component, stream.ForBlock(block.First/gen.BlockSize))
	for index := block.First; index < block.First+block.Count && err == nil; index++ {
		r := stream.ForCase(index)
		if p.NoSwarms {
			r = gen.NewRand(r.Uint64(), 0)
		}
		generate(&t, recipes, r, stream.Component+"_"+strconv.Itoa(index))
	}
	return t, err
}

// FromBytes generates the one program that a coverage-guided fuzzer's bytes stand for.
func (p *Plan) FromBytes(c *preset.Preset, data []byte) (trial.Trial, error) {
	r := gen.FromBytes(data)
	t, recipes, err := p.draw(c, r)
	if err == nil {
		generate(&t, recipes, r, "f")
	}
	return t, err
}

// draw returns a trial that lacks only its programs, and the recipes that its target allows.
func (p *Plan) draw(c *preset.Preset, r *gen.Rand) (trial.Trial, []recipe.Recipe, error) {
	t, err := c.Trial(ir.NewModule(), c.Draw(r, p.Pinned))
	if err != nil {
		return t, nil, err
	}
	recipes := recipe.For(t.Config, c.Recipes...)
	if len(recipes) == 0 {
		err = fmt.Errorf("%s has no programs for %s", c.Name, t.Config.Triple)
	}
	return t, recipes, err
}

func generate(t *trial.Trial, recipes []recipe.Recipe, r *gen.Rand, name string) {
	chosen := recipes[0]
	if len(recipes) > 1 {
		chosen = gen.Pick(r, recipes...)
	}
	t.Functions = append(t.Functions, chosen.Generate(r, t.Module, t.Config, name).Name)
}
