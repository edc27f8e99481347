package campaign

import (
	"fmt"
	"iter"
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
	c, info := block.Component, block.Component.Info()
	stream := gen.Stream{Seed: p.Seed, Component: info.Name}
	cfg := p.Pinned
	if !info.TakesPasses {
		cfg.Passes = ""
	}
	if cfg.Triple == "" {
		cfg.Flags = cfg.Flags[:len(cfg.Flags):len(cfg.Flags)]
		cfg = c.Generator().Draw(stream.ForBlock(block.First/gen.BlockSize), cfg)
	}
	cfg, err := c.Configure(cfg)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", info.Name, err)
	}
	batch := &differ.Batch{Module: ir.NewModule(), Config: cfg}
	if err := differ.Retarget(batch.Module, cfg); err != nil {
		return nil, err
	}
	for index := block.First; index < block.First+block.Count; index++ {
		f := c.Generator().Generate(stream.ForCase(index), batch.Module, cfg, info.Name+"_"+strconv.Itoa(index))
		batch.Funcs = append(batch.Funcs, f)
	}
	return batch, nil
}
