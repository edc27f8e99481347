// Package gen holds what programs are generated with: a source of choices, the numbering that makes each case a
// function of the seed and its index alone, and the constructs of a [Program], which recipes are built of.
package gen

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
