package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestQuadraticCountsMatchStepping(t *testing.T) {
	f := ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false))
	entry, body := f.NewBlock("entry"), f.NewBlock("body")
	ir.At(entry).Br(body)
	ir.At(body).Br(body)
	random, solved := rand.New(rand.NewPCG(1, 2)), 0
	Run(NewShape(f), nil, func(e *Engine) {
		for range 5000 {
			width := 3 + random.IntN(6)
			draw := func() ir.Int { return ir.NewUint(width, random.Uint64()) }
			value, step, change, stay := draw(), draw(), draw(), analysis.Between(draw(), draw())
			rec := e.polynomial(e.Loops.All[0], 0, e.constant(value), e.constant(step), e.constant(change))
			if len(rec.Ops) != 3 {
				continue
			}
			count := e.iterationsIn(rec, stay)
			if random.IntN(4) == 0 {
				stay, count = analysis.Satisfying(ir.NE, ir.NewUint(width, 0)), e.quadraticZero(rec)
			}
			if count == nil {
				continue
			}
			solved++
			for range count.Int.Uint64() {
				require.True(t, stay.Contains(value))
				value, step = value.Add(step), step.Add(change)
			}
			require.False(t, stay.Contains(value))
		}
	})
	assert.Greater(t, solved, 2000)
}
