package loops

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// intType returns the main type, or in a function of mixed widths sometimes another.
func (g *generator) intType() *ir.Type {
	if g.style.mixed && g.Chance(30) {
		return g.otherType(g.Style.Main)
	}
	return g.Style.Main
}

func (g *generator) otherType(t *ir.Type) *ir.Type {
	for {
		if other := ir.IntType([]int{8, 16, 32, 64, 4, 9}[g.Weighted(30, 28, 22, 14, 4, 2)]); other != t {
			return other
		}
	}
}

// stride returns a positive step. Large ones cross the type in a few iterations, which is where counts overflow.
func (g *generator) stride(t *ir.Type) ir.Int {
	w := t.Bits
	stride := ir.NewInt(w, 1)
	switch g.Weighted(38, 26, 10, 26) {
	case 1:
		stride = ir.NewInt(w, int64(2+g.Intn(6)))
	case 2:
		stride = ir.OneBit(w, g.Intn(w))
	case 3:
		stride = ir.NewUint(w, g.Uint64()).LShr(1 + g.Intn(2))
		if w > 64 {
			stride = stride.Shl(w - 64)
		}
	}
	if stride.IsZero() {
		return ir.NewInt(w, 1)
	}
	return stride
}

// leap returns a step that crosses the type in two to sixteen iterations.
func (g *generator) leap(t *ir.Type) ir.Int {
	if t.Bits < 6 {
		return ir.NewInt(t.Bits, int64(1+g.Intn(1<<(t.Bits-1))))
	}
	sixteenth := ir.OneBit(t.Bits, t.Bits-4)
	return sixteenth.Mul(ir.NewInt(t.Bits, int64(1+g.Intn(8)))).Sub(ir.NewInt(t.Bits, int64(g.Intn(16))).URem(sixteenth))
}

// nearEnd returns a number close to the top or the bottom of the signed or unsigned range.
func (g *generator) nearEnd(t *ir.Type, signed, top bool) ir.Int {
	n := ir.NewInt(t.Bits, int64(g.Intn(gen.Pick(g, 2, min(16, t.Bits*t.Bits/4)))))
	if top {
		n = n.Not()
	}
	if signed {
		return n.Xor(ir.MinSigned(t.Bits))
	}
	return n
}

func (g *generator) pointer() *ir.Value { return g.From(g.Pool, ir.Ptr) }

// asNumber returns x if it is a number, and else some value that is.
func (g *generator) asNumber(x *ir.Value) *ir.Value {
	if gen.IsNumber(x) {
		return x
	}
	return g.AnyInt()
}

// doubled returns a type in which a sum or a product of two values of t cannot wrap, up to the widest in use.
func doubled(t *ir.Type) *ir.Type { return ir.IntType(min(2*t.Bits, 128)) }
