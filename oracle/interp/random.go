package interp

import "math"

// random is SplitMix64: small, fast to seed, and the same on every Go release.
type random struct{ state uint64 }

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	return mix(r.state)
}

func (r *random) below(n int) int { return int((r.next() >> 32) * uint64(n) >> 32) }

func (r *random) oneIn(n int) bool { return r.below(n) == 0 }

// boundary returns a value at or near an end of the signed or unsigned range, or near a power of two.
func (r *random) boundary(width int) uint64 {
	width = min(width, 64)
	var edge uint64
	switch r.below(5) {
	case 0, 1:
	case 2, 3:
		edge = 1 << (width - 1)
	default:
		edge = 1 << r.below(width)
		if r.oneIn(3) {
			edge = -edge
		}
	}
	return (edge + uint64([...]int{0, 0, 0, -1, -1, -1, 1, -2, 2, r.below(33) - 16}[r.below(10)])) & lowBits(width)
}

// temper is how likely values are to make a run undefined or endless.
type temper uint8

const (
	tame     temper = iota // small and not negative
	moderate               // within a few hundred of zero
	wild
	tempers
)

// integer draws a value for a use.
func (r *random) integer(width int, use role, t temper, constants []uint64) uint64 {
	near := func() uint64 {
		if len(constants) == 0 {
			return r.boundary(width)
		}
		return constants[r.below(len(constants))] + uint64([...]int{0, 0, 1, -1}[r.below(4)])
	}
	var x uint64
	switch pick := r.below(12); {
	case width == 1:
		x = r.next()
	case use&shiftAmountRole != 0 && use&(indexRole|boundRole) == 0 && (t != wild || pick < 9):
		x = uint64(r.below(min(width, 8<<(3*boolBit(t != tame)))))
	case t == tame:
		x = uint64([...]int{0, 1, 1, 2, 2, 3, 4, 4, 5, 8, 8, r.below(17)}[pick])
	case t == moderate && pick < 4:
		x = uint64(r.below(25) - 12)
	case t == moderate && pick < 7:
		x = uint64(r.below(17) << r.below(4))
	case t == moderate && pick < 9:
		x = uint64(r.below(160) - 32)
	case t == moderate:
		if x = near(); x+300 > 600 {
			x = uint64(r.below(32))
		}
	case pick < 3:
		x = r.boundary(width)
	case pick < 5:
		x = near()
	case pick < 6:
		x = [...]uint64{-near(), near() + near(), r.boundary(width) - near(), r.boundary(width) + near()}[r.below(4)]
	case pick < 7:
		x = uint64(int64(r.next()) >> (64 - 1 - r.below(min(width, 64))))
	default:
		x = r.next()
	}
	if x &= lowBits(width); x == 0 && use&divisorRole != 0 && !r.oneIn(4) {
		return 1
	}
	return x
}

func (r *random) float(f *format, t temper) uint64 {
	switch pick := r.below(8); {
	case t == tame || pick < 2:
		return f.encode(float64(r.below(33)-8) / 4)
	case t == moderate || pick < 4:
		return f.encode(math.Ldexp(float64(int64(r.next())), r.below(16)-68))
	case pick < 6:
		special := [...]uint64{0, 0, 1, f.infinity(), f.infinity() - 1, f.infinity() | f.quiet(), 1 << f.mantissa,
			f.encode(1), f.encode(1 << 31), f.encode(1 << 32), f.encode(1 << 63), f.encode(0.5)}
		return special[r.below(len(special))] | f.sign()*(r.next()&1)
	}
	return r.next() & (f.sign()<<1 - 1)
}
