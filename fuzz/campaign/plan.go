package campaign

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Plan decides which programs a campaign tries.
type Plan struct {
	Seed       uint64
	Components []differ.Component
	Pinned     llvm.Config // what the user set
	// Cases is the total over all components and shards. With 0 the cases never end.
	Cases int
	// Shard counts from 1. The zero values are one shard of one.
	Shard, Shards int

	families map[string][]*family // by component
}

// Block is consecutive cases of one component that share a configuration.
type Block struct {
	Component    differ.Component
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

// Build generates a block's programs. The batch lacks only its release.
func (p *Plan) Build(block Block) (*differ.Batch, error) {
	c := block.Component
	stream := gen.Stream{Seed: p.Seed, Component: c.Info().Name}
	if batch := p.mutants(block, stream); batch != nil {
		return batch, nil
	}
	batch, err := p.emptyBatch(c, stream.ForBlock(block.First/gen.BlockSize))
	if err != nil {
		return nil, err
	}
	for index := block.First; index < block.First+block.Count; index++ {
		name := stream.Component + "_" + strconv.Itoa(index)
		batch.Funcs = append(batch.Funcs, c.Generator().Generate(stream.ForCase(index), batch.Module, batch.Config, name))
	}
	return batch, nil
}

// FromBytes generates the one program that a coverage-guided fuzzer's bytes stand for.
func (p *Plan) FromBytes(c differ.Component, data []byte) (*differ.Batch, error) {
	r := gen.FromBytes(data)
	batch, err := p.emptyBatch(c, r)
	if err == nil {
		batch.Funcs = []*ir.Func{c.Generator().Generate(r, batch.Module, batch.Config, "f")}
	}
	return batch, err
}

func (p *Plan) emptyBatch(c differ.Component, r *gen.Rand) (*differ.Batch, error) {
	cfg := p.Pinned
	if !c.Info().TakesPasses {
		cfg.Passes = ""
	}
	if cfg.Triple == "" {
		cfg.Flags = slices.Clip(cfg.Flags)
		cfg = c.Generator().Draw(r, cfg)
	}
	cfg, err := c.Configure(cfg)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Info().Name, err)
	}
	batch := &differ.Batch{Module: ir.NewModule(), Config: cfg}
	return batch, differ.Retarget(batch.Module, cfg)
}
