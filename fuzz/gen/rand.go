package gen

import (
	"math/rand/v2"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Rand is a generator's only source of choices. They come from a seed, or from a coverage-guided fuzzer's bytes.
type Rand struct {
	pcg   rand.PCG
	bytes []byte
	swarm uint64 // 0 turns every feature on
}

// NewRand returns the source for a seed and a stream, such as a case's index.
func NewRand(seed, stream uint64) *Rand {
	r := new(Rand)
	r.pcg.Seed(mix(seed), mix(stream^mix(seed+1)))
	return r
}

// FromBytes returns a source whose first choices are read from data, so that a small change to data is a small
// change to those choices. When data runs out, it goes on like one seeded by data: a fuzzer's inputs are mostly far
// shorter than a program needs, and would otherwise all end alike.
func FromBytes(data []byte) *Rand {
	r := NewRand(hashName(string(data)), 0)
	r.bytes = data
	return r
}

// mix is the SplitMix64 finaliser: neighbouring seeds must not give related streams.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func hashName(name string) uint64 {
	h := uint64(0xcbf29ce484222325) // FNV-1a, which swarms need too often to allocate a hash each time
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 0x100000001b3
	}
	return h
}

// draw returns a number with at least n random low bytes.
func (r *Rand) draw(n int) uint64 {
	if len(r.bytes) < n {
		return r.pcg.Uint64()
	}
	var x uint64
	for _, b := range r.bytes[:n] {
		x = x<<8 | uint64(b)
	}
	r.bytes = r.bytes[n:]
	return x
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.draw(8) }

// Intn returns a number from 0 to n-1.
func (r *Rand) Intn(n int) int {
	if n <= 256 {
		return int(r.draw(1) % uint64(n))
	}
	return int(r.draw(8) % uint64(n))
}

// Between returns a number from low to high, both included.
func (r *Rand) Between(low, high int) int { return low + r.Intn(high-low+1) }

// Chance is true in the given percentage of calls.
func (r *Rand) Chance(percent int) bool { return r.Intn(100) < percent }

// Weighted returns an index, with odds in proportion to the weights. At least one must be positive.
func (r *Rand) Weighted(weights ...int) int {
	total := 0
	for _, weight := range weights {
		total += weight
	}
	at := r.Intn(total)
	for i, weight := range weights {
		if at -= weight; at < 0 {
			return i
		}
	}
	panic("gen: negative weight")
}

// Perm returns the numbers from 0 to n-1 in random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := r.Intn(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

// Feature reports whether an optional construct, such as "switch", may appear in this case. A swarm turns a random
// third of them off for a whole case, so that the rest meet more densely. Outside a swarm all are on.
func (r *Rand) Feature(name string) bool { return r.swarm == 0 || mix(r.swarm^hashName(name))%3 != 0 }

// Often returns the weight of an optional construct, or 0 if a swarm has turned it off.
func (r *Rand) Often(feature string, weight int) int { return When(r.Feature(feature), weight) }

// Int returns an integer of the width. It favours the places where arithmetic changes its nature: zero, the ends of
// the signed and the unsigned range, and powers of two.
func (r *Rand) Int(width int) ir.Int {
	switch r.Weighted(18, 22, 10, 14, 12, 8, 16) {
	case 0:
		return ir.NewInt(width, int64(r.Intn(2)))
	case 1:
		return ir.NewInt(width, int64(r.Between(2, 15)))
	case 2:
		return ir.NewInt(width, int64(r.Between(-8, -1)))
	case 3:
		return ir.MinSigned(width).AddInt(int64(r.Between(-8, 8) >> r.Intn(4)))
	case 4:
		return ir.OneBit(width, r.Intn(width)).AddInt(int64(r.Between(-1, 1)))
	case 5:
		return ir.NewInt(width, int64(r.Between(-128, 127)))
	}
	value := ir.NewUint(width, r.Uint64())
	for filled := 64; filled < width; filled += 64 {
		value = value.Shl(64).Or(ir.NewUint(width, r.Uint64()))
	}
	return value
}

// source is a [Rand], or what embeds one.
type source interface{ Intn(n int) int }

// Pick returns one of the choices.
func Pick[T any](r source, choices ...T) T { return choices[r.Intn(len(choices))] }

// Sometimes returns rare in the given percentage of calls, and usual in the others.
func Sometimes[T any](r source, percent int, rare, usual T) T {
	if r.Intn(100) < percent {
		return rare
	}
	return usual
}

// Swap returns x and y, in the given percentage of calls the other way round.
func Swap[T any](r source, percent int, x, y T) (first, second T) {
	if r.Intn(100) < percent {
		return y, x
	}
	return x, y
}

// Option is a choice with its weight.
type Option[T any] struct {
	weight int
	choice T
}

// Odds returns an option for [Draw].
func Odds[T any](weight int, choice T) Option[T] { return Option[T]{weight, choice} }

// Draw returns the choice of one option, with odds in proportion to the weights. At least one must be positive.
// A choice that emits anything is given as a function.
func Draw[T any](r source, options ...Option[T]) T {
	total := 0
	for _, option := range options {
		total += option.weight
	}
	at := r.Intn(total)
	for ; at >= options[0].weight; options = options[1:] {
		at -= options[0].weight
	}
	return options[0].choice
}

// When returns a weight that counts only under a condition.
func When(condition bool, weight int) int {
	if condition {
		return weight
	}
	return 0
}
