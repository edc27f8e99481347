package interp

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func randomKernel(r *random) (k kernel, a, b uint64) {
	width := [...]int{1, 3, 8, 16, 31, 32, 63, 64}[r.below(8)]
	k = kernel{op: ir.Add + ir.Op(r.below(int(ir.Xor-ir.Add)+1)), from: int32(width), to: int32(width)}
	switch r.below(8) {
	case 0:
		k.op, k.pred, k.to = ir.ICmp, ir.EQ+ir.Pred(r.below(10)), 1
	case 1:
		k.op, k.to = ir.Trunc, int32(1+r.below(width))
	case 2:
		k.op, k.to = ir.ZExt+ir.Op(r.below(2)), int32(width+r.below(65-width))
	}
	k.flags, k.mask = ir.Flags(r.next())&k.op.AllowedFlags(), lowBits(int(k.to))
	a, b = r.integer(width, 0, temper(r.below(3)), nil), r.integer(width, 0, temper(r.below(3)), nil)
	if k.divides() && (b == 0 || b == k.mask) {
		k.op, k.flags = ir.Xor, 0
	} else if k.op.IsCast() {
		b = 0
	}
	return k, a, b
}

func TestFastPathEqualsGeneralArithmetic(t *testing.T) {
	var r random
	for range 200_000 {
		k, a, b := randomKernel(&r)
		if k.op >= ir.Add && k.op <= ir.Mul && r.oneIn(2) {
			k = kernel{op: opOverflow, inner: k.op, pred: [...]ir.Pred{ir.ULT, ir.SLT}[r.below(2)], from: k.from, to: 1, mask: 1}
		}
		got, gotBad := narrowInt(&k, a, b, 0)
		want, wantBad := anyInt(&k, ir.NewUint(int(k.from), a), ir.NewUint(int(k.from), b), ir.Int{})
		if got != want.Uint64() || gotBad != wantBad {
			t.Fatalf("%+v on %#x, %#x gives %#x, %v instead of %#x, %v", k, a, b, got, gotBad, want.Uint64(), wantBad)
		}
	}
}

// Whatever the free bits of the operands are, the other bits of the result, and whether it is poison, stay the same.
func TestFreeBitsCoverEveryChoice(t *testing.T) {
	var r random
	m := new(machine)
	for range 200_000 {
		m.Run, m.halted = Run{origins: append(m.origins[:0], nil)}, false
		k, x, y := randomKernel(&r)
		a, b, mask := Lane{Bits: x}, Lane{Bits: y}, lowBits(int(k.from))
		a.setFree(r.boundary(int(k.from)) & mask)
		if !k.op.IsCast() && !k.divides() && r.oneIn(2) {
			b.setFree(r.boundary(int(k.from)) & mask)
		}
		first := m.apply(&k, a, b, Lane{})
		other := m.apply(&k, Lane{Bits: x ^ r.next()&a.Free}, Lane{Bits: y ^ r.next()&b.Free}, Lane{})
		if first.state&shaky == 0 && (first.isPoison() != other.isPoison() || (first.Bits^other.Bits)&first.Defined(64) != 0) {
			t.Fatalf("%+v on %+v, %+v gives %+v, but another choice gives %+v", k, a, b, first, other)
		}
	}
}

func TestFormatsRoundCorrectly(t *testing.T) {
	for _, f := range []*format{formats[ir.Half], formats[ir.BFloat]} {
		for pattern := range f.infinity() {
			x, next := f.decode(pattern), f.decode(pattern+1)
			if f.encode(x) != pattern || f.encode(-x) != pattern|f.sign() ||
				!math.IsInf(next, 0) && f.encode((x+next)/2) != (pattern+1)&^1 {
				t.Fatalf("%+v rounds wrongly at %#x", f, pattern)
			}
		}
	}
	var r random
	for range 50_000 {
		x := math.Ldexp(float64(int64(r.next())), r.below(320)-230)
		require.Equal(t, uint64(math.Float32bits(float32(x))), formats[ir.Float].encode(x))
	}
}
