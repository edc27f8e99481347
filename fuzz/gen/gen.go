// Package gen is the frame for program generators: their source of choices, their interface, and the numbering
// that makes each case a function of the seed and its index alone.
package gen

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Generator makes programs for one component. It keeps no state between calls, which may be concurrent.
type Generator interface {
	// Draw picks the configuration that a block of cases shares: triple, data layout, -O level, pass switches.
	// It keeps what the user set in pinned. It is not called if the user set the triple, which pins all the rest.
	Draw(r *Rand, pinned llvm.Config) llvm.Config

	// Generate adds one valid function with the name to m, whose triple and layout are those of cfg. The CPU
	// (unless cfg names one) and features are drawn here, as function attributes. Globals and helpers that the
	// function needs are its own, with its name as their prefix; only declarations are shared.
	Generate(r *Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func
}

// BlockSize is the number of consecutive cases of a component that share a configuration, and so a process.
const BlockSize = 250

// Stream numbers the cases of one component under one seed.
type Stream struct {
	Seed      uint64
	Component string
}

// ForBlock returns the source that draws the configuration of a block.
func (s Stream) ForBlock(block int) *Rand {
	return NewRand(s.Seed^hashName(s.Component), ^uint64(block))
}

// ForCase returns the source of one case. Every other case is a swarm.
func (s Stream) ForCase(index int) *Rand {
	r := NewRand(s.Seed^hashName(s.Component), uint64(index))
	if index%2 == 1 {
		r.swarm = r.Uint64() | 1
	}
	return r
}
