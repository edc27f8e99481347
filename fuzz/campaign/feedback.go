package campaign

import (
	"context"
	"maps"
	"math/bits"
	"slices"
	"sync"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/recipe"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Feedback needs no special build: it looks at what the pipeline does to each program.
//
// The blocks of one seed file, or of one pipeline that the user named, come in rounds. Rounds 0, 1, 3, 7 and so on
// are lessons, and a block is built on the latest lesson that is under half as far on. A worker or a shard that needs
// a lesson which it has not run runs it, so the programs depend on neither.

// lore is what the lessons so far have shown. It is never changed, and nil knows nothing.
type lore struct {
	yields  map[string]yield // by recipe, or by the function of the seed
	changes map[uint64]bool
	parents []parent // mutants that were changed in a new way
}

type yield struct{ tried, transformed, instructions int }

// share estimates how many programs the pipeline transforms. It starts low, and never reaches 0.
func (y yield) share() float64 { return (float64(y.transformed) + 0.25) / float64(y.tried+1) }

type parent struct {
	*ir.Func
	seed string
}

// recipe draws one, mostly by how much the pipeline does for each instruction that it is given.
func (l *lore) recipe(r *gen.Rand, recipes []recipe.Recipe) recipe.Recipe {
	if len(recipes) == 1 {
		return recipes[0]
	}
	if l == nil || r.Chance(8) {
		return gen.Pick(r, recipes...)
	}
	weights := make([]int, len(recipes))
	for i, each := range recipes {
		y := l.yields[each.Name]
		size := float64(y.instructions+20) / float64(y.tried+1)
		weights[i] = 1 + int(1e6*y.share()*y.share()/size)
	}
	return recipes[r.Weighted(weights...)]
}

// parent draws what to mutate: mostly a seed, and rather one whose mutants the pipeline transforms.
func (l *lore) parent(r *gen.Rand, seeds []*ir.Func) parent {
	if l != nil && len(l.parents) > 0 && r.Chance(35) {
		return gen.Pick(r, l.parents...)
	}
	f := gen.Pick(r, seeds...)
	if other := gen.Pick(r, seeds...); l != nil && l.yields[other.Name].share() > 2*l.yields[f.Name].share() {
		f = other
	}
	return parent{f, f.Name}
}

// with returns the lore after one more lesson, which may add so many parents.
func (l *lore) with(b *batch, room int) *lore {
	next := &lore{yields: map[string]yield{}, changes: map[uint64]bool{}}
	if l != nil {
		next = &lore{maps.Clone(l.yields), maps.Clone(l.changes), slices.Clip(l.parents)}
	}
	for i, f := range b.Funcs() {
		r, from := &b.results[i], b.origins[i].name
		y := next.yields[from]
		y.tried, y.instructions = y.tried+1, y.instructions+f.Size()
		if change, transformed := changeOf(f, r); transformed {
			y.transformed++
			if b.path != "" && room > 0 && r.Verdict == verdict.Agree && !next.changes[change] {
				next.changes[change], room = true, room-1
				next.parents = append(next.parents, parent{ir.Extract(f).Funcs[0], from})
			}
		}
		next.yields[from] = y
	}
	return next
}

type lessonKey struct {
	component string
	block     int
}

type lesson struct {
	once sync.Once
	*lore
	batch *batch // until the block's turn comes
	err   error
}

// period returns how many of a component's blocks make a round, or 0 if it takes no feedback.
func (c *campaign) period(block Block) int {
	own := block.Component
	named := own.Name == trial.Command && own.Pipelines[0].Tool == "opt" || c.Pinned.Passes != ""
	if c.seeds == nil && named && len(own.RecipesOf(c.Pinned.Passes)) > 1 {
		return 1
	}
	return len(c.seeds)
}

// tried returns a block with its results.
func (c *campaign) tried(ctx context.Context, block Block) (*batch, error) {
	size, period := c.blockSize(), c.period(block)
	if number := block.First / size; period > 0 && block.Count == size && bits.OnesCount(uint(number/period+1)) == 1 {
		l := c.lesson(ctx, block)
		defer func() { l.batch = nil }()
		return l.batch, l.err
	}
	b, _, err := c.try(ctx, block)
	return b, err
}

func (c *campaign) lesson(ctx context.Context, block Block) *lesson {
	stored, _ := c.lessons.LoadOrStore(lessonKey{block.Component.Name, block.First}, new(lesson))
	l, _ := stored.(*lesson)
	l.once.Do(func() {
		if l.batch, l.lore, l.err = c.try(ctx, block); l.err == nil {
			round := block.First / block.Count / c.period(block)
			l.lore = l.with(l.batch, 6*bits.Len(uint(round+1)))
		}
	})
	return l
}

// try builds and runs a block, and also returns the lore that it was built on.
func (c *campaign) try(ctx context.Context, block Block) (b *batch, learned *lore, err error) {
	size, period := c.blockSize(), c.period(block)
	if number := block.First / size; period > 0 && number >= period {
		round := 1<<(bits.Len(uint(number/period+1))-2) - 1
		l := c.lesson(ctx, Block{block.Component, (round*period + number%period) * size, size})
		learned, err = l.lore, l.err
	}
	if err == nil {
		b, err = c.build(block, learned)
	}
	if err != nil {
		return nil, nil, err
	}
	if c.Baseline != nil {
		c.Baseline.Lower(b.Module)
	}
	if b.results, err = c.runInTime(ctx, b); c.tooOld(b.Trial, err) {
		b.results, err = b.Skipped(c.Release, err), nil
	}
	return b, learned, err
}

// seedCounts sums up what became of a block's mutants of a user's file.
func (b *batch) seedCounts() (counts []corpus.SeedCount) {
	if b.path == "" {
		return nil
	}
	for i, f := range b.Funcs() {
		r, from := &b.results[i], b.origins[i]
		_, transformed := changeOf(f, r)
		counts = append(counts, corpus.SeedCount{
			Path: b.path, Function: from.name, Mutants: 1 + from.invalid, Valid: gen.When(r.Verdict != verdict.Skipped, 1),
			Transformed: gen.When(transformed, 1), Executed: gen.When(r.Runs > 0, 1),
		})
	}
	return counts
}
