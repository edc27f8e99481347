package gen

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Form is a way to move the lanes of a vector.
type Form int

// The forms. Where the target lacks one, [Masked] stands in.
const (
	Plain      Form = iota
	Masked          // a gather or scatter, if the pointer is a vector
	Predicated      // likewise, with an explicit length too
	Strided
	Packed // an expanding load or a compressing store
)

// Access says how lanes are read or written. Of Mask, Length and Rest, what the form needs and lacks is drawn.
type Access struct {
	Form                 Form
	Pointer              *ir.Value
	Align                int
	Mask, Length, Stride *ir.Value
	Rest                 *ir.Value // what a masked load leaves in the other lanes
}

// Complete returns the access in a form that the target has for the type, with its mask and length drawn.
func (p *Program) Complete(t *ir.Type, a Access) Access {
	hasLength := a.Form == Predicated || a.Form == Strided
	if hasLength && !p.Target.Has(profile.VectorLengths) || a.Form == Packed && t.Scalable {
		a.Form, hasLength = Masked, false
	}
	if a.Mask == nil && a.Form != Plain {
		a.Mask = p.LaneMask(t, 8+When(hasLength || a.Pointer.Type.IsVector(), 47))
	}
	if a.Length == nil && hasLength {
		a.Length = p.Length(t)
	}
	return a
}

// folded puts a plain access under the mask of a loop whose tail is folded: a loop is predicated as a whole only if
// all its accesses are.
func (p *Program) folded(t *ir.Type, a Access) Access {
	if l := p.Loop; l != nil && l.Active != nil && t.IsVector() && t.WithScalar(ir.I1) == l.Active.Type &&
		!t.Elem.IsPointer() && t.Elem != ir.I1 && p.Chance(94) {
		a.Form, a.Mask, a.Rest = Masked, l.Active, ir.ZeroOf(t)
	}
	return a
}

// Read loads a value of the type.
func (p *Program) Read(t *ir.Type, a Access) *ir.Value {
	if a = p.Complete(t, a); a.Form == Plain {
		return p.Load(t, a.Pointer, uint64(a.Align))
	}
	if a.Rest == nil && (a.Form == Masked || a.Form == Packed) {
		a.Rest = p.passThrough(t)
	}
	return p.transfer(a, t, t, [...]string{"load", "gather", "expandload"}, a.Pointer, a.Stride, a.Mask, a.Length, a.Rest)
}

// Write stores a value, and returns the instruction.
func (p *Program) Write(v *ir.Value, a Access) *ir.Value {
	if a = p.Complete(v.Type, a); a.Form == Plain {
		return p.Store(v, a.Pointer, uint64(a.Align))
	}
	names := [...]string{"store", "scatter", "compressstore"}
	return p.transfer(a, v.Type, ir.Void, names, v, a.Pointer, a.Stride, a.Mask, a.Length)
}

// transfer calls the intrinsic of an access, with those of the arguments that its form takes.
func (p *Program) transfer(a Access, t, result *ir.Type, names [3]string, args ...*ir.Value) *ir.Value {
	name, overloads := names[When(a.Pointer.Type.IsVector(), 1)], []*ir.Type{t, a.Pointer.Type}
	omitted := [...]*ir.Value{a.Stride, a.Length}
	switch a.Form {
	case Predicated:
		name, omitted = "vp."+name, [...]*ir.Value{a.Stride, a.Rest}
	case Strided:
		name, omitted = "experimental.vp.strided."+name, [...]*ir.Value{nil, a.Rest}
		overloads = append(overloads, a.Stride.Type)
	case Packed:
		name, overloads = "masked."+names[2], overloads[:1]
	default:
		name = "masked." + name
	}
	args = slices.DeleteFunc(args, func(v *ir.Value) bool { return v == nil || v == omitted[0] || v == omitted[1] })
	v := p.Intrinsic(name, overloads, result, args...)
	v.SetArgAttrs(When(result == ir.Void, 1), ir.Attrs{Align(a.Align)})
	return v
}

// passThrough returns what a masked load leaves in its inactive lanes.
func (p *Program) passThrough(t *ir.Type) *ir.Value {
	switch p.Weighted(38, 3, 30, 27, When(t.Elem.IsFloat(), 15)) {
	case 0:
		return ir.PoisonOf(t)
	case 1:
		return ir.UndefOf(t)
	case 2:
		return ir.ZeroOf(t)
	case 3:
		return p.Data(t)
	}
	return ir.SplatOf(t, ir.FloatBits(t.Elem, ir.MinSigned(t.Elem.Bits))) // equal to zero, but with a bit set
}

// Length returns an explicit vector length, which never exceeds the number of lanes. Accesses often share one.
func (p *Program) Length(t *ir.Type) *ir.Value {
	all := func() *ir.Value {
		if !t.Scalable {
			return Const(ir.I32, t.Len)
		}
		return p.Binary(ir.Mul, p.Intrinsic("vscale", []*ir.Type{ir.I32}, ir.I32), Const(ir.I32, t.Len))
	}
	if p.length != nil && p.length.Block == p.Block && p.lengthOf == t.WithScalar(ir.I1) && p.Before == nil &&
		p.Chance(50) {
		return p.length
	}
	switch p.Weighted(25, 25, 48, 2) {
	case 0:
		return all()
	case 1:
		return p.Small(ir.I32, 1, t.Len)
	case 3:
		return Const(ir.I32, 0)
	}
	count := p.Masked(p.Argument(ir.I32), PowerOfTwo(t.Len)*(2+When(t.Scalable, 6))-1)
	p.length, p.lengthOf = p.Builtin("umin", count, all()), t.WithScalar(ir.I1)
	return p.length
}

// IsAllTrue reports whether a mask is the constant that turns every lane on.
func IsAllTrue(mask *ir.Value) bool {
	lane, ok := mask.SplatInt()
	return ok && lane.IsOne()
}

// LaneMask draws a mask for the lanes of t, which is all true in about the given percentage of draws.
func (p *Program) LaneMask(t *ir.Type, allTrue int) *ir.Value {
	t = t.WithScalar(ir.I1)
	if l := p.Loop; l != nil && l.Active != nil && l.Active.Type == t && p.Chance(95) {
		if p.Chance(15) {
			return p.Connect(l.Active, p.UnknownMask(t), true)
		}
		return l.Active
	}
	if p.Chance(allTrue) {
		return Const(t, 1)
	}
	switch active := p.Between(1, t.Len); p.Weighted(84, 10, 4, 2) {
	case 1:
		return Lanes(t, func(int) int { return min(p.Intn(3), 1) })
	case 2:
		return Lanes(t, func(i int) int { return When(i < active, 1) })
	case 3:
		return ir.ZeroOf(t)
	}
	return p.UnknownMask(t)
}

// UnknownMask returns a mask for the lanes of t that is no constant and has no poison.
func (p *Program) UnknownMask(t *ir.Type) *ir.Value {
	t = t.WithScalar(ir.I1)
	if v := p.Earlier(t); v != nil && p.Chance(60) && IsDefined(v) {
		return v
	}
	isRegular, isSturdy := !IsOdd(t), !t.Scalable || !IsOdd(t)
	var mask *ir.Value
	switch p.Weighted(40, When(p.IsPassable(t) && p.Loop == nil, 14), When(!t.Scalable && t.Len <= p.Word.Bits, 15),
		When(isRegular && t.Len%(8+When(t.Scalable && !p.Target.Has(profile.VectorLengths), 8)) == 0, 5),
		When(isRegular && t.Len <= 16, 7), When(isSturdy, 18)) {
	case 0:
		x := p.Input(t.WithScalar(Pick(p, ir.I8, p.NaturalLane(t))))
		mask = p.Compare(Pick(p, ir.SLT, ir.SGT), x, Const(x.Type, Pick(p, 0, p.Between(-20, 20))))
	case 1:
		mask = p.Param(t)
	case 2:
		mask = p.Cast(ir.BitCast, p.Resize(p.Argument(p.Word), ir.IntType(t.Len), false), t)
	case 3:
		mask = p.Load(t, p.PlaceFor(t, 1), 1)
	case 4:
		mask = p.ActiveLanes(t, Const(ir.I32, 0), p.Masked(p.Argument(ir.I32), 2*t.Len-1))
	default:
		mask = p.derivedMask(t)
	}
	return p.Keep(mask)
}

// ActiveLanes returns the mask of the lanes whose numbers, counted from first, are below end.
func (p *Program) ActiveLanes(t *ir.Type, first, end *ir.Value) *ir.Value {
	t = t.WithScalar(ir.I1)
	return p.Intrinsic("get.active.lane.mask", []*ir.Type{t, first.Type}, t, first, end)
}

// derivedMask computes a mask from other masks, from a scalar, or from wide lanes.
func (p *Program) derivedMask(t *ir.Type) *ir.Value {
	wide := t.WithScalar(Pick(p, p.IntLane(), p.NaturalLane(t)))
	switch p.Weighted(22, 10, 12, 10, 12, 28, When(!t.Scalable, 6)) {
	case 0:
		return p.Binary(Pick(p, ir.And, ir.And, ir.Or, ir.Xor), p.UnknownMask(t), p.LaneMask(t, 30))
	case 1:
		return p.Splat(t, p.Compare(ir.SGT, p.Argument(p.Word), Const(p.Word, -1)))
	case 2:
		return p.Cast(ir.Trunc, p.Input(wide), t)
	case 3:
		return p.Builtin("vector.reverse", p.UnknownMask(t))
	case 4:
		return p.Compare(ir.ULT, p.LaneNumbers(wide), p.Uniform(wide, min(2*PowerOfTwo(t.Len), 128)-1))
	case 5:
		return p.Compare(p.Predicate(), p.Input(wide), p.Partner(wide))
	}
	return p.Shuffle(p.UnknownMask(t), p.UnknownMask(t), p.ShuffleMask(t.Len, t.Len))
}
