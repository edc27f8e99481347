package campaign

import (
	"context"
	"time"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

// A block of mutants takes a fraction of a second, but minutes where a seed is a test of compile time.
const slowBlock = 10 * time.Second

// So many mutants stand for a block of such a seed.
const fewMutants = 5

// runInTime runs a block. Under a time limit it cuts those of a slow seed short, so that the others get their turns.
func (c *campaign) runInTime(ctx context.Context, b *batch) ([]trial.Result, error) {
	o := c.searching(c.Release)
	if c.blockLimit == 0 || b.path == "" || len(b.Functions) <= fewMutants {
		return b.Run(ctx, o)
	}
	seed := b.path + "\n" + b.Key()
	if _, isSlow := c.slowSeeds.Load(seed); !isSlow {
		limited, cancel := context.WithTimeout(ctx, c.blockLimit)
		defer cancel()
		if results, err := b.Run(limited, o); limited.Err() == nil || ctx.Err() != nil {
			return results, err
		}
		if _, known := c.slowSeeds.LoadOrStore(seed, true); !known {
			c.mu.Lock()
			c.run.Warnings = append(c.run.Warnings,
				b.path+": its mutants are slow under "+b.Pipelines[0].String()+", so it gets few of them")
			c.mu.Unlock()
		}
	}
	b.Functions, b.origins = b.Functions[:fewMutants], b.origins[:fewMutants]
	return b.Run(ctx, o)
}
