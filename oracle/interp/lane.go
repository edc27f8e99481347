package interp

import (
	"math/big"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Lane is a scalar of up to 64 bits, or 64 bits of a wider one.
type Lane struct {
	// Bits is the zero-extended value: an integer, a floating-point pattern or an address.
	Bits uint64
	// Free marks the bits that depend on a free choice.
	Free uint64

	object objectID // the provenance of a pointer; in poison, an index into the run's origins
	state  state
}

// Value is a value of any type, flattened: the fields of an aggregate and the lanes of a vector follow each other,
// and a scalar wider than 64 bits takes one Lane for each 64, the least significant first.
type Value []Lane

type state uint16

const (
	poison    state = 1 << iota
	chosen          // Free is not zero
	undef           // some free bits come from undef, so that each use may see others
	shaky           // whether the lane is poison depends on a choice
	based           // the lane is an exact offset from the freely chosen address of its object
	nonzero         // it is free, but not zero: the result of bcmp or memcmp
	signKnown       // and its sign is not free either
	padded          // of a byte in memory: its top bits are the padding of an integer
	arbitrary       // it is undef itself, or frozen poison: it can have every value of its type
	narrowed        // it is free, but cannot have every value

	floating = chosen | based
)

// Poison reports whether the lane is poison, or might be under other choices.
func (l Lane) Poison() bool { return l.state&(poison|shaky) != 0 }

// Defined returns which of the low width bits every execution must agree on.
func (l Lane) Defined(width int) uint64 {
	if l.Poison() {
		return 0
	}
	return lowBits(width) &^ l.Free
}

func (l Lane) isPoison() bool { return l.state&poison != 0 }

// exact reports whether the lane is a known value, or a known offset into its object.
func (l Lane) exact() bool { return l.state == 0 || l.state == floating }

// inherit makes a result as poisonous as an operand.
func (l *Lane) inherit(from Lane) {
	l.state |= from.state & (poison | shaky | undef)
	if from.isPoison() {
		l.object = from.object
	}
}

// setFree ends the computation of a result. It comes after inherit.
func (l *Lane) setFree(mask uint64) {
	l.Free = mask
	l.state &^= floating | nonzero | signKnown | arbitrary | narrowed
	if mask == 0 {
		l.state &^= undef
	} else {
		l.state |= chosen
	}
}

func chosenLane(bits uint64, width int) Lane {
	return Lane{Bits: bits & lowBits(width), Free: lowBits(width), state: chosen}
}

func boolBit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// lowBits returns a mask of min(width, 64) bits.
func lowBits(width int) uint64 { return 1<<uint(width) - 1 }

func signExtend(bits uint64, width int) int64 {
	shift := uint(64-width) & 63
	return int64(bits<<shift) >> shift
}

// upwards spreads a mask from its lowest bit to the top, as a carry can.
func upwards(mask uint64) uint64 { return mask | -mask }

func fill[T Lane | mark | byte](s []T, with T) {
	if len(s) > 0 {
		s[0] = with
	}
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

// gatherInt joins the words of one scalar.
func gatherInt(words []Lane, width int) ir.Int {
	if width <= 64 {
		return ir.NewUint(width, words[0].Bits)
	}
	var sum, word big.Int
	for i := len(words) - 1; i >= 0; i-- {
		sum.Lsh(&sum, 64).Or(&sum, word.SetUint64(words[i].Bits))
	}
	return ir.BigInt(width, &sum)
}

// scatterInt splits an integer into plain words.
func scatterInt(words []Lane, x ir.Int) {
	for i := range words {
		words[i] = Lane{Bits: x.Uint64()}
		if i+1 < len(words) {
			x = x.LShr(64)
		}
	}
}

// summary folds the words of one scalar into a lane that is as poisonous and as free as any of them. Its Bits
// saturate, which suits a count or an index.
func summary(words []Lane) Lane {
	sum := words[0]
	for _, word := range words[1:] {
		sum.inherit(word)
		sum.state |= word.state & chosen
		sum.Free |= word.Free
		if word.Bits != 0 {
			sum.Bits = ^uint64(0)
		}
	}
	return sum
}
