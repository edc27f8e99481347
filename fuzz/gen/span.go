package gen

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Span bounds an integer read as signed, in every lane and iteration, or the distance of a pointer from the start of
// its object. Spans tell which flags hold and which accesses stay in bounds, without the masks that would hide the
// very arithmetic that a pass matches.
type Span struct {
	Low, High int64
	Zeros     int // trailing zero bits
	isSet     bool
}

const (
	maxZeros = 16
	vast     = 1 << 60 // stands for no bound; sums of a few such still fit an int64
)

var unbounded = Between(-vast, vast)

// Between returns the span from low to high, both included.
func Between(low, high int) Span { return Span{int64(low), int64(high), 0, true} }

// Exactly returns the span of one number.
func Exactly(n int64) Span {
	return Span{n, n, min(bits.TrailingZeros64(uint64(n)), maxZeros), true}.clipped()
}

func (s Span) clipped() Span {
	if s.Low <= -vast || s.High >= vast {
		s.Low, s.High = -vast, vast
	}
	return s
}

// Width is the distance between the ends.
func (s Span) Width() int64 { return s.High - s.Low }

func (s Span) magnitude() int { return bits.Len64(uint64(max(s.High, -s.Low))) }

// union returns the span that holds both. The zero Span is empty.
func (s Span) union(t Span) Span {
	if !s.isSet {
		return t
	}
	return Span{min(s.Low, t.Low), max(s.High, t.High), min(s.Zeros, t.Zeros), true}
}

// Plus returns the span of a sum.
func (s Span) Plus(t Span) Span {
	return Span{s.Low + t.Low, s.High + t.High, min(s.Zeros, t.Zeros), true}.clipped()
}

// Times returns the span of a product.
func (s Span) Times(t Span) Span {
	if s.magnitude()+t.magnitude() > 62 {
		return unbounded
	}
	a, b, c, d := s.Low*t.Low, s.Low*t.High, s.High*t.Low, s.High*t.High
	return Span{min(a, b, c, d), max(a, b, c, d), min(s.Zeros+t.Zeros, maxZeros), true}.clipped()
}

// Scaled returns the span of a multiple.
func (s Span) Scaled(n int64) Span { return s.Times(Exactly(n)) }

// apply returns the span of s op t in integers of the width, as if they did not wrap.
func (s Span) apply(op ir.Op, t Span, width int) Span {
	if op.IsCommutative() && (t.Low < 0 || s.Low >= 0 && s.High < t.High) {
		s, t = t, s // t is the smaller one that is not negative, if there is any
	}
	isAmount, ones := t.Low >= 0 && t.High < int64(min(width, 64)), int64(1)<<t.magnitude()-1
	switch {
	case op == ir.Add:
		return s.Plus(t)
	case op == ir.Sub:
		return s.Plus(t.Scaled(-1))
	case op == ir.Mul:
		return s.Times(t)
	case op == ir.Shl && isAmount && t.High < 32:
		return s.Times(Span{1 << t.Low, 1 << t.High, int(t.Low), true})
	case op == ir.And && t.Low >= 0:
		return Span{0, t.High, max(s.Zeros, t.Zeros), true}
	case op == ir.Or && t.High < 0:
		return Span{t.Low, -1, 0, true}
	case op == ir.Or && s.High < 0:
		return Span{s.Low, -1, 0, true}
	case (op == ir.Or || op == ir.Xor) && t.Low >= 0:
		return Span{s.Low &^ ones, s.High | ones, min(s.Zeros, t.Zeros), true}.clipped()
	case op == ir.URem && t.Low > 0:
		return Span{0, t.High - 1, 0, true}
	case op == ir.LShr && isAmount && t.Low > 0 && width-int(t.Low) < 60:
		return Between(0, 1<<(width-int(t.Low))-1)
	case op == ir.AShr && isAmount:
		return whole(width - int(t.Low))
	}
	return unbounded
}

func whole(width int) Span {
	if width > 60 {
		return unbounded
	}
	return Between(-1<<(width-1), 1<<(width-1)-1)
}

// In returns what the span becomes in a type, in which it may wrap unless that is a pointer.
func (s Span) In(t *ir.Type) Span {
	if t.Scalar().IsPointer() {
		return s
	}
	shift := max(0, 64-t.Scalar().Bits)
	wrapped := Span{s.Low << shift >> shift, s.High << shift >> shift, s.Zeros, true}
	if wrapped.Width() != s.Width() {
		wrapped = whole(t.Scalar().Bits)
		wrapped.Zeros = s.Zeros
	}
	return wrapped
}

// Bound records a span that the instruction alone does not show, as for a loop's phi, and returns v.
func (p *Program) Bound(v *ir.Value, s Span) *ir.Value {
	if missing := v.ID + 1 - len(p.spans); missing > 0 {
		p.spans = append(p.spans, make([]Span, missing+32)...)
	}
	p.spans[v.ID] = s
	return v
}

// SpanOf returns the span of an integer or a pointer, or of a vector of them.
func (p *Program) SpanOf(v *ir.Value) Span {
	if v.IsConstant() {
		return p.spanFromOperands(v)
	}
	if v.ID >= len(p.spans) || !p.spans[v.ID].isSet {
		p.Bound(v, p.spanFromOperands(v))
	}
	return p.spans[v.ID]
}

func (p *Program) spanFromOperands(v *ir.Value) (s Span) {
	switch t := v.Type.Scalar(); {
	case v.Op == ir.ConstInt && v.Int.SignedBits() <= 64:
		return Exactly(v.Int.Int64())
	case v.Op == ir.Zero, t.IsPointer() && (v.Op == ir.Param || v.Op == ir.GlobalRef || v.Op == ir.Alloca):
		return Exactly(0)
	case v.Op == ir.Splat || v.Op == ir.Aggregate:
		for _, lane := range v.Args {
			if lane.Op != ir.Poison {
				s = s.union(p.SpanOf(lane))
			}
		}
		s.isSet = true
		return s
	case isSplat(v):
		return p.SpanOf(v.Args[0].Args[1])
	case v.Op == ir.Select:
		return p.SpanOf(v.Args[1]).union(p.SpanOf(v.Args[2]))
	case v.Op == ir.Freeze || v.Op == ir.SExt || v.Op == ir.AddrSpaceCast:
		return p.SpanOf(v.Args[0])
	case v.Op == ir.GEP:
		s = p.SpanOf(v.Args[0])
		for _, step := range p.Layout.GEPSteps(v) {
			if s = s.Plus(Exactly(int64(step.Offset))); step.Index != nil {
				s = s.Plus(p.SpanOf(step.Index).Scaled(int64(step.Stride)))
			}
		}
		return s
	case !t.IsInt():
		return unbounded
	case v.Op == ir.Trunc:
		return p.SpanOf(v.Args[0]).In(t)
	case v.Op == ir.ZExt:
		return p.SpanOf(v.Args[0]).unsigned(v.Args[0].Type.Scalar().Bits)
	case v.Op.IsBinary():
		return p.SpanOf(v.Args[0]).apply(v.Op, p.SpanOf(v.Args[1]), t.Bits).In(t)
	}
	return whole(v.Type.Scalar().Bits)
}

// unsigned returns the span of the same bits, read without a sign.
func (s Span) unsigned(width int) Span {
	switch {
	case s.Low >= 0:
		return s
	case width >= 60:
		return unbounded
	case s.High < 0:
		return s.Plus(Exactly(1 << width))
	}
	return Span{0, 1<<width - 1, s.Zeros, true}
}
