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

	// LeftOut says why each of the user's seeds that cannot be used is not.
	LeftOut []string

	seeds []*family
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
	size := p.blockSize()
	if p.Cases == 0 {
		return Block{c, (n*shards + shard) * size, size}, true
	}
	total := (p.Cases + len(p.Components) - 1 - component) / len(p.Components)
	start, end := total*shard/shards, total*(shard+1)/shards
	from := (start/size + n) * size
	first := max(start, from)
	count := min(end, from+size) - first
	return Block{c, first, count}, count > 0
}

// blockSize is smaller than usual where some seeds would else get no case.
func (p *Plan) blockSize() int {
	if p.seeds != nil && p.Cases > 0 {
		return min(max(p.Cases/len(p.seeds), 1), gen.BlockSize)
	}
	return gen.BlockSize
}

// batch is a block's programs, with where each came from and, once it has run, what became of it.
type batch struct {
	trial.Trial
	path    string // of the user's file that they are mutants of
	origins []origin
	results []trial.Result
}

type origin struct {
	name    string // of a recipe or a function
	invalid int    // mutants that were drawn before this one
}

// Build generates a block's programs, as they are without feedback.
func (p *Plan) Build(block Block) (trial.Trial, error) {
	b, err := p.build(block, nil)
	return b.Trial, err
}

func (p *Plan) build(block Block, learned *lore) (b *batch, err error) {
	stream, number := gen.Stream{Seed: p.Seed, Component: block.Component.Name}, block.First/p.blockSize()
	b = new(batch)
	var from *family
	var recipes []recipe.Recipe
	if p.seeds != nil {
		from = p.seeds[number%len(p.seeds)]
		b.Trial, b.path = from.trial.In(ir.NewModule()), from.path
		b.Module.Triple, b.Module.Layout = from.trial.Module.Triple, from.trial.Module.Layout
	} else if b.Trial, recipes, err = p.draw(block.Component, stream.ForBlock(number)); err != nil {
		return b, err
	}
	for index := block.First; index < block.First+block.Count; index++ {
		r, name := stream.ForCase(index), stream.Component+"_"+strconv.Itoa(index)
		if p.NoSwarms {
			r = gen.NewRand(r.Uint64(), 0)
		}
		if from != nil {
			b.mutant(r, from, learned, name)
		} else {
			b.generate(r, recipes, learned, name)
		}
	}
	return b, nil
}

// FromBytes generates the one program that a coverage-guided fuzzer's bytes stand for.
func (p *Plan) FromBytes(c *preset.Preset, data []byte) (trial.Trial, error) {
	r := gen.FromBytes(data)
	t, recipes, err := p.draw(c, r)
	b := batch{Trial: t}
	if err == nil {
		b.generate(r, recipes, nil, "f")
	}
	return b.Trial, err
}

// samples returns trials like those of a component's blocks, to try the tools on.
func (p *Plan) samples(c *preset.Preset) (trials []trial.Trial, err error) {
	const blocks = 4
	for _, seed := range p.seeds {
		trials = append(trials, seed.trial)
	}
	for n := 0; n < blocks && p.seeds == nil && err == nil; n++ {
		var t trial.Trial
		t, _, err = p.draw(c, gen.Stream{Seed: p.Seed, Component: c.Name}.ForBlock(n))
		trials = append(trials, t)
	}
	return trials, err
}

// draw returns a trial that lacks only its programs, and the recipes that its target allows.
func (p *Plan) draw(c *preset.Preset, r *gen.Rand) (trial.Trial, []recipe.Recipe, error) {
	drawn := c.Draw(r, p.Pinned)
	t, err := c.Trial(ir.NewModule(), drawn)
	if err != nil {
		return t, nil, err
	}
	// A feature that the preset adds for itself is not the user's, and must not pin the functions' own.
	target := t.Config
	target.Attrs = drawn.Attrs
	recipes := recipe.For(target, c.RecipesOf(t.Config.Passes)...)
	for i, each := range recipes {
		recipes[i].Generate = func(r *gen.Rand, m *ir.Module, _ llvm.Config, name string) *ir.Func {
			return each.Generate(r, m, target, name)
		}
	}
	if len(recipes) == 0 {
		err = fmt.Errorf("%s has no programs for %s", c.Name, t.Config.Triple)
	}
	return t, recipes, err
}

func (b *batch) generate(r *gen.Rand, recipes []recipe.Recipe, learned *lore, name string) {
	chosen := learned.recipe(r, recipes)
	b.Functions = append(b.Functions, chosen.Generate(r, b.Module, b.Config, name).Name)
	b.origins = append(b.origins, origin{name: chosen.Name})
}
