package analysis

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// maxDepth is how many operands deep a question is followed, as in LLVM.
const maxDepth = 6

// Tracker computes facts about the values of one function. It caches nothing but the list of assumptions.
type Tracker struct {
	fn      *ir.Func
	layout  *ir.Layout
	dom     *ir.DomTree
	assumes []*ir.Value
}

// NewTracker returns a tracker for f. Calls of llvm.assume are used only if dom is not nil.
func NewTracker(f *ir.Func, dom *ir.DomTree) *Tracker {
	t := &Tracker{fn: f, layout: f.Module.Layout, dom: dom}
	if dom != nil && f.Module.Lookup("llvm.assume") != nil {
		for v := range f.Instrs() {
			if v.Op == ir.Call && v.Intrinsic() == "assume" {
				t.assumes = append(t.assumes, v)
			}
		}
	}
	return t
}

// Assumes returns the function's calls of llvm.assume, in layout order.
func (t *Tracker) Assumes() []*ir.Value { return t.assumes }

// Bits returns the known bits of an integer, a pointer or a vector of them, where it is defined.
func (t *Tracker) Bits(v *ir.Value) Bits { return t.BitsAt(v, v) }

// BitsAt is Bits with the assumptions that hold at an instruction.
func (t *Tracker) BitsAt(v, at *ir.Value) Bits { return t.bits(v, at, 0) }

func (t *Tracker) width(v *ir.Value) int {
	scalar := v.Type.Scalar()
	if scalar.IsPointer() {
		return t.layout.PointerBits(scalar.Space)
	}
	return scalar.Bits
}

func (t *Tracker) bits(v, at *ir.Value, depth int) Bits {
	if v.Op == ir.ConstInt {
		return exactBits(v.Int)
	}
	width := t.width(v)
	known := unknownBits(width)
	switch v.Op {
	case ir.Null, ir.Zero:
		return exactBits(zero(width))
	case ir.Undef, ir.Poison:
		return known
	case ir.Splat, ir.Aggregate:
		return t.laneBits(v, at, depth)
	case ir.Param:
		if r, ok := attrRange(t.fn.ParamAttrs[v.Index], width); ok {
			known = r.Bits()
		}
	}
	if depth >= maxDepth {
		return known
	}
	if v.Op != ir.Param {
		known = t.operationBits(v, at, depth+1)
	}
	if v.Type.IsPointer() {
		known = known.lowZeros(bits.TrailingZeros64(t.Alignment(v)))
	}
	if len(t.assumes) > 0 && at.Block != nil {
		known = t.assumedBits(v, at, known)
	}
	return pick(known.conflicts(), unknownBits(width), known)
}

func (t *Tracker) laneBits(v, at *ir.Value, depth int) Bits {
	known := noValue(t.width(v))
	for _, lane := range v.Args {
		if lane.Op != ir.Poison {
			known = known.either(t.bits(lane, at, depth))
		}
	}
	return pick(known.conflicts(), unknownBits(known.Width()), known)
}

// operationBits looks at how v is computed; its operands are at the given depth.
func (t *Tracker) operationBits(v, at *ir.Value, depth int) Bits {
	width := t.width(v)
	arg := func(i int) Bits { return t.bits(v.Args[i], at, depth) }
	switch v.Op {
	case ir.Add, ir.Sub:
		right := arg(1)
		if right.isUnknown() && v.Flags&(ir.NUW|ir.NSW) == 0 {
			return right
		}
		known := arg(0).Binary(v.Op, v.Flags, right)
		if v.Op == ir.Sub && v.Flags.Has(ir.NSW) && orderedOnEntry(v.Args[1], v.Args[0], at) {
			known = known.highZeros(1)
		}
		return known
	case ir.Mul:
		return t.productBits(v, at, depth)
	case ir.And, ir.Or, ir.Xor:
		return t.logicBits(v, at, depth)
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		return arg(0).Binary(v.Op, v.Flags, arg(1))
	case ir.Shl, ir.LShr, ir.AShr:
		amount := arg(1)
		nonZero := !amount.One.IsZero() || limited(amount.UMax(), width) < width && t.nonZero(v.Args[1], at, depth)
		return arg(0).shiftBy(v.Op, v.Flags, amount, nonZero)
	case ir.ZExt, ir.Trunc, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr:
		source := arg(0)
		if v.Flags.Has(ir.NNeg) && !source.IsNegative() {
			source = source.highZeros(1)
		}
		return source.ZExt(width)
	case ir.SExt:
		return arg(0).SExt(width)
	case ir.BitCast:
		if from := v.Args[0].Type; from.IsInt() && v.Type.IsInt() || from.IsPointer() {
			return arg(0)
		}
	case ir.Freeze:
		if t.wellDefined(v.Args[0], depth, false) {
			return arg(0)
		}
	case ir.Select:
		return t.armBits(v, 1, at, depth).either(t.armBits(v, 2, at, depth))
	case ir.Phi:
		return t.phiBits(v, depth)
	case ir.GEP:
		return t.addressBits(v, at, depth)
	case ir.Load:
		return metadataBits(v, width)
	case ir.Call, ir.Invoke:
		return t.callBits(v, at, depth)
	case ir.ExtractValue:
		if op, _, ok := CheckedOp(v.Args[0]); ok && v.Extra.Indices[0] == 0 {
			call := v.Args[0]
			return t.bits(call.Args[0], at, depth).Binary(op, 0, t.bits(call.Args[1], at, depth))
		}
	case ir.ExtractElement:
		if vector, lane := v.Args[0], v.Args[1]; vector.Op == ir.Aggregate && lane.Op == ir.ConstInt {
			return t.bits(vector.Args[limited(lane.Int, len(vector.Args)-1)], at, depth)
		}
		return arg(0)
	case ir.InsertElement:
		return pick(v.Args[0].Op == ir.Poison, noValue(width), arg(0)).either(arg(1))
	case ir.ShuffleVector:
		return t.shuffleBits(v, at, depth)
	}
	return unknownBits(width)
}

func (t *Tracker) shuffleBits(v, at *ir.Value, depth int) Bits {
	var used [2]bool
	for _, lane := range v.Extra.Indices {
		if lane < 0 {
			return unknownBits(t.width(v))
		}
		used[lane/v.Args[0].Type.Len] = true
	}
	known := noValue(t.width(v))
	for i, source := range v.Args {
		if used[i] {
			known = known.either(t.bits(source, at, depth))
		}
	}
	return known
}

func (t *Tracker) productBits(v, at *ir.Value, depth int) Bits {
	left := t.bits(v.Args[0], at, depth)
	if v.Args[0] != v.Args[1] {
		return left.mul(v.Flags, t.bits(v.Args[1], at, depth))
	}
	known := left.mul(v.Flags, left)
	width := known.Width()
	if v.Flags.Has(ir.NSW) && !known.IsNegative() {
		known = known.highZeros(1)
	}
	if t.wellDefined(v.Args[0], depth, true) {
		// A square is 4^k times a number that is 0 or 1 modulo 4, and 1 modulo 8 if it is odd.
		twos := left.TrailingZeros()
		known.Zero = known.Zero.Or(ir.OneBit(width, 2*twos+1))
		if twos < width && left.One.Bit(twos) {
			known.Zero = known.Zero.Or(ir.OneBit(width, 2*twos+2))
		}
		if valid := 2 * (width - t.signBits(v.Args[0], at, depth) + 1); valid < width {
			known = known.highZeros(width - valid + 1)
		}
	}
	return known
}

func (t *Tracker) logicBits(v, at *ir.Value, depth int) Bits {
	left, right := t.bits(v.Args[0], at, depth), t.bits(v.Args[1], at, depth)
	known := left.Binary(v.Op, 0, right)
	width := known.Width()
	for i, x := range v.Args {
		other := v.Args[1-i]
		if other.Op != ir.Add && other.Op != ir.Sub || other.Args[0] != x && other.Args[1] != x {
			continue
		}
		y := pick(other.Args[0] == x, other.Args[1], other.Args[0])
		if v.Op == ir.And && other.Op == ir.Sub && other.Args[1] == x && isInt(y, 0) {
			// x & -x keeps the lowest set bit.
			known = known.highZeros(max(0, width-1-min(left.One.TrailingZeros(), right.One.TrailingZeros())))
		}
		// x and x plus an odd number differ in their lowest bit.
		if t.bits(y, at, depth).One.Bit(0) {
			known = pick(v.Op == ir.And, known.lowZeros(1), known.not().lowZeros(1).not())
		}
	}
	return known
}

func isInt(v *ir.Value, n int64) bool {
	c, ok := v.SplatInt()
	return ok && c.Eq(ir.NewInt(c.Width(), n))
}

func (t *Tracker) armBits(sel *ir.Value, i int, at *ir.Value, depth int) Bits {
	arm := sel.Args[i]
	known := t.bits(arm, at, depth)
	if known.IsConstant() {
		return known
	}
	implied := conditionBits(arm, sel.Args[0], i == 1, known.Width(), depth)
	if implied.isUnknown() || implied.also(known).conflicts() || !t.notUndefAt(arm, at, depth) {
		return known
	}
	return implied.also(known)
}

func (t *Tracker) addressBits(gep, at *ir.Value, depth int) Bits {
	known := t.bits(gep.Args[0], at, depth)
	width := known.Width()
	if known.isUnknown() || t.layout.IndexBits(gep.Type.Scalar().Space) != width {
		return unknownBits(width)
	}
	fixed := zero(width)
	for _, step := range t.layout.GEPSteps(gep) {
		stride := ir.NewUint(width, step.Stride)
		switch {
		case step.Index == nil:
			fixed = fixed.Add(ir.NewUint(width, step.Offset))
		case step.Index.Op == ir.ConstInt && !step.Scalable:
			fixed = fixed.Add(step.Index.Int.SExt(width).Mul(stride))
		default:
			scale := pick(step.Scalable, unknownBits(width).lowZeros(stride.TrailingZeros()), exactBits(stride))
			known = known.addCarry(t.bits(step.Index, at, depth).SExt(width).mul(0, scale), 0)
		}
	}
	return known.addCarry(exactBits(fixed), 0)
}

// Recurrence matches a phi of two inputs, one of which is a binary operation on the phi itself.
func Recurrence(phi *ir.Value) (update, start, step *ir.Value, ok bool) {
	if phi.Op != ir.Phi || len(phi.Args) != 2 {
		return nil, nil, nil, false
	}
	for i, update := range phi.Args {
		if update.Op.IsBinary() && (update.Args[0] == phi || update.Args[1] == phi) {
			return update, phi.Args[1-i], pick(update.Args[0] == phi, update.Args[1], update.Args[0]), true
		}
	}
	return nil, nil, nil, false
}

func (t *Tracker) recurrenceBits(phi *ir.Value, depth int) Bits {
	known := unknownBits(t.width(phi))
	update, start, step, ok := Recurrence(phi)
	if !ok {
		return known
	}
	onLeft := update.Args[0] == phi
	switch op := update.Op; {
	case op == ir.Shl && onLeft:
		return known.lowZeros(t.bits(start, phi, depth).TrailingZeros())
	case op == ir.URem, (op == ir.LShr || op == ir.UDiv) && onLeft:
		return known.highZeros(t.bits(start, phi, depth).LeadingZeros())
	case op == ir.AShr && onLeft:
		first := t.bits(start, phi, depth)
		return known.highZeros(first.LeadingZeros()).highOnes(first.One.LeadingOnes())
	case op != ir.Add && op != ir.Sub && op != ir.Mul && op != ir.And && op != ir.Or:
		return known
	}
	entry := pick(phi.Args[0] == start, 0, 1)
	first, by := t.bits(start, phi.Blocks[entry].Last(), depth), t.bits(step, phi.Blocks[1-entry].Last(), depth)
	known = known.lowZeros(min(first.TrailingZeros(), by.TrailingZeros()))
	if update.Op == ir.Sub {
		by = pick(onLeft, by.not(), unknownBits(by.Width()))
	}
	switch {
	case !update.Flags.Has(ir.NSW):
	case first.IsNonNegative() && by.IsNonNegative():
		return known.highZeros(1)
	case first.IsNegative() && by.IsNegative() && update.Op != ir.Mul:
		return known.highOnes(1)
	}
	return known
}

func (t *Tracker) phiBits(phi *ir.Value, depth int) Bits {
	known := t.recurrenceBits(phi, depth)
	if depth >= maxDepth || !known.isUnknown() {
		return known
	}
	known = noValue(known.Width())
	for i := range phi.Args {
		input, from, to := freshInput(phi, i)
		if input == phi {
			continue
		}
		// Inputs are followed one level only, so that cycles stay cheap.
		each := t.bits(input, from.Last(), maxDepth-1)
		if !each.IsConstant() {
			each = each.also(edgeBits(input, from.Last(), to, each.Width()))
		}
		if known = known.either(each); each.conflicts() || known.isUnknown() {
			return unknownBits(known.Width())
		}
	}
	return known
}

// freshInput returns input i of a phi and its edge, looking through a choice between the phi and something else.
func freshInput(phi *ir.Value, i int) (input *ir.Value, from, to *ir.Block) {
	input, from, to = phi.Args[i], phi.Blocks[i], phi.Block
	if input == phi {
		return input, from, to
	}
	if input.Op == ir.Select && (input.Args[1] == phi || input.Args[2] == phi) {
		input = pick(input.Args[1] == phi, input.Args[2], input.Args[1])
	}
	if input.Op == ir.Phi && len(input.Args) == 2 {
		for j, each := range input.Args {
			if each == phi {
				return input.Args[1-j], input.Blocks[1-j], input.Block
			}
		}
	}
	return input, from, to
}
