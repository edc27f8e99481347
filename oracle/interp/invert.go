package interp

import (
	"math"
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// inverter changes an input so that an instruction gets a wanted value. It works backward from the values of the run
// that a machine has just made: at each instruction it picks an operand and solves for it with the others as they were,
// until it comes to an argument, a load or an unknown call. It only guesses; the next run decides.
type inverter struct {
	*builder
	machine *machine
	input   *Input
	depth   int
}

// entry returns the edge by which the run last entered a block, or nil.
func (w *inverter) entry(b *ir.Block) (last *edge) {
	m := w.machine
	for i := range m.top.edges {
		if e := &m.top.edges[i]; e.to == b && e.epoch == m.epoch && (last == nil || e.fuel < last.fuel) {
			last = e
		}
	}
	return last
}

func (w *inverter) shape(v *ir.Value) shape {
	if v.Type.IsAggregate() {
		return shape{lanes: 1, words: 1}
	}
	return w.machine.sizes.shape(v.Type)
}

func (w *inverter) width(v *ir.Value) int { return min(w.shape(v).bits, 64) }

// lane returns the low word that a value last had in a lane.
func (w *inverter) lane(v *ir.Value, i int) Lane {
	s := w.shape(v)
	switch i %= s.lanes; {
	case !v.IsConstant():
		if at := int(w.machine.top.slots[v.ID]) + i*s.words; s.words > 0 && at < len(w.machine.frame) {
			return w.machine.frame[at]
		}
	case v.Op == ir.Splat, v.Op == ir.Aggregate && v.Type.IsVector():
		return w.lane(v.Args[i%len(v.Args)], 0)
	case v.Op == ir.GlobalRef:
		if o := w.machine.globals[v.Global.Name]; o != nil {
			return o.pointer(0)
		}
	}
	return Lane{Bits: v.Int.Uint64()}
}

func (w *inverter) bits(v *ir.Value, i int) uint64 { return w.lane(v, i).Bits }

func (w *inverter) signed(v *ir.Value, i int) int64 { return signExtend(w.bits(v, i), w.width(v)) }

func (w *inverter) jitter() uint64 { return uint64([...]int{0, 0, 1, -1}[w.below(4)]) }

// operand picks one of the first n that is no constant, or returns -1.
func (w *inverter) operand(v *ir.Value, n int) int {
	picked, seen := -1, 0
	for i, arg := range v.Args[:min(n, len(v.Args))] {
		if !arg.IsConstant() {
			if seen++; w.oneIn(seen) {
				picked = i
			}
		}
	}
	return picked
}

// rescue steers around what made the run undefined.
func (w *inverter) rescue() bool {
	m := w.machine
	at := m.At
	if m.culprit != nil {
		at = m.culprit
	}
	if m.Outcome != Undefined || at == nil || at.Block == nil || at.Block.Func != m.top.function {
		return false
	}
	if at.Intrinsic() == "assume" {
		return w.want(at.Args[0], 0, 1)
	}
	if e := w.entry(at.Block); at.Op == ir.Unreachable && e != nil && e.from != nil {
		return w.steer(e.from.Last())
	}
	k := w.operand(at, len(at.Args))
	return k >= 0 && w.want(at.Args[k], w.below(w.shape(at.Args[k]).lanes), uint64(w.below(5)))
}

// steer makes an instruction that ran do something of note.
func (w *inverter) steer(v *ir.Value) bool {
	k := w.operand(v, len(v.Args))
	if k < 0 || w.entry(v.Block) == nil {
		return false
	}
	arg := v.Args[k]
	i := w.below(w.shape(arg).lanes)
	switch {
	case v.Op == ir.Switch:
		return w.want(arg, 0, w.bits(v.Args[w.below(len(v.Args))], 0)+w.jitter()*boolBit(w.oneIn(3)))
	case v.Op == ir.ICmp || v.Op == ir.FCmp:
		return w.want(v, i, w.bits(v, i)^boolBit(!w.oneIn(4)))
	case v.Op == ir.Phi || w.width(v) > 0 && w.oneIn(3):
		i = w.below(w.shape(v).lanes)
		return w.want(v, i, w.notable(v, i))
	case k < 2 && arg.Type.Scalar().IsInt() && w.width(arg) > 1 && !w.oneIn(3):
		return w.want(arg, i, w.edgeOf(v, k, i)+w.jitter())
	}
	return w.want(arg, i, w.notable(arg, i))
}

// notable returns a value at a boundary of its type, or near a constant of either function.
func (w *inverter) notable(v *ir.Value, i int) uint64 {
	width := w.width(v)
	switch f := formats[v.Type.Scalar()]; {
	case width <= 1:
		return w.bits(v, i) ^ 1
	case v.Type.IsPointer() && w.oneIn(2):
		return w.someAddress() + w.jitter()<<w.below(4)
	case v.Type.Scalar().IsPointer():
		return (w.bits(v, i) + uint64(w.below(33)-16)) * boolBit(!w.oneIn(4))
	case f != nil && len(w.floats) > 0 && w.oneIn(3):
		return f.encode(w.floats[w.below(len(w.floats))]) ^ f.sign()*boolBit(w.oneIn(4)) + w.jitter()
	case f != nil:
		return w.float(f, wild) + w.jitter()*boolBit(w.oneIn(3))
	case len(w.constants) > 0 && w.oneIn(3):
		return w.constants[w.below(len(w.constants))] + w.jitter()
	case w.oneIn(6):
		return w.bits(v, i) ^ 1<<w.below(width)
	}
	return w.boundary(width)
}

// someAddress returns one that the run accessed, for another access to overlap it.
func (w *inverter) someAddress() (addr uint64) {
	seen := 0
	for v := range w.machine.top.function.Instrs() {
		if p := v.Pointer(); p != nil {
			if seen++; w.oneIn(seen) {
				addr = w.bits(p, 0)
			}
		}
	}
	return addr
}

// edgeOf returns a value for operand k at which the instruction begins to overflow, lose bits or behave otherwise.
func (w *inverter) edgeOf(v *ir.Value, k, i int) uint64 {
	width := w.width(v.Args[k])
	sign, either := uint64(1)<<(width-1), uint64(1-2*w.below(2))
	var other uint64
	if len(v.Args) > 1 {
		other = uint64(w.signed(v.Args[1-k], i))
	}
	switch op := operationOf(v); {
	case op.IsShift() && k == 1:
		return uint64([...]int{width - 1, w.below(width), w.below(width), bits.TrailingZeros64(other),
			bits.LeadingZeros64(other&lowBits(width)) - 64 + width}[w.below(5)])
	case op == ir.Shl:
		return sign >> (other % uint64(width)) << w.below(2) * either
	case op.IsShift():
		return w.boundary(width) << (other % uint64(width))
	case op == ir.Mul && other != 0:
		if w.oneIn(2) {
			return lowBits(width) / max(other&lowBits(width), 1)
		}
		return uint64(signExtend(sign, width)/int64(other)) * either
	case op.IsDivision() && k == 0 && other != 0:
		near := [...]uint64{lowBits(width), sign - 1, w.bits(v.Args[0], i), other * uint64(w.below(4))}[w.below(4)]
		return (near - near%max(other&lowBits(width), 1)) * either
	case op == ir.Trunc:
		return 1 << (w.width(v) - w.below(2)) * either
	case (op == ir.SIToFP || op == ir.UIToFP) && formats[v.Type.Scalar()] != nil:
		return (2<<formats[v.Type.Scalar()].mantissa<<(w.below(3)/2) + 1) * either
	}
	return [...]uint64{other, -other, ^other, sign - other, sign + other, sign, 0}[w.below(7)]
}

// operationOf sees through the intrinsics that are arithmetic with a check, or have a kernel.
func operationOf(v *ir.Value) ir.Op {
	name := v.Intrinsic()
	switch how := recipes[name]; {
	case name == "":
		return v.Op
	case how.op == opSaturate:
		return how.inner
	case len(name) == len("sadd.with.overflow") && name[4:] == ".with.overflow":
		return overflowing[name[1:4]]
	default:
		return how.op
	}
}

// want reports whether it changed the input.
func (w *inverter) want(v *ir.Value, i int, x uint64) bool {
	const deepest = 40
	if w.depth++; v.IsConstant() || w.depth > deepest || v.Op != ir.Param && w.entry(v.Block) == nil {
		return false
	}
	if i %= w.shape(v).lanes; !v.Type.IsAggregate() {
		x &= lowBits(w.width(v))
	}
	switch v.Op {
	case ir.Param:
		return w.setArgument(v, i, x)
	case ir.Load:
		return w.setLoaded(v, i, x)
	case ir.Phi:
		from := w.entry(v.Block).from
		if w.oneIn(2) { // around a loop, the way in is the way out
			from = v.Blocks[w.below(len(v.Blocks))]
		}
		if incoming := v.Incoming(from); incoming != nil && !incoming.IsConstant() {
			return w.want(incoming, i, x)
		}
		return from != nil && w.steer(w.decider(from))
	case ir.Select:
		taken := int(2 - w.bits(v.Args[0], i)&1)
		if w.bits(v.Args[3-taken], i) == x || v.Args[taken].IsConstant() || w.oneIn(6) {
			return w.want(v.Args[0], i, uint64(taken-1))
		}
		return w.want(v.Args[taken], i, x)
	case ir.GEP:
		return w.wantAddress(v, i, x)
	case ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.BitCast, ir.ExtractValue:
		return w.wantPart(v, i, x)
	case ir.Call, ir.Invoke:
		if v.Intrinsic() == "" && w.setAnswer(v, i, x) {
			return true
		}
	}
	k := w.operand(v, 2)
	if k < 0 || v.Args[k].Type.IsAggregate() {
		return false
	}
	if !v.Type.IsVector() {
		i = w.below(w.shape(v.Args[k]).lanes)
	}
	if v.Args[k].Type.Scalar().IsFloat() || v.Type.Scalar().IsFloat() {
		return w.want(v.Args[k], i, w.solveFloat(v, k, i, x))
	}
	return w.want(v.Args[k], i, w.solve(v, k, i, x))
}

// decider returns the nearest branch that chose whether a block ran.
func (w *inverter) decider(b *ir.Block) *ir.Value {
	for steps := 0; steps < 4 && len(b.Preds) == 1 && (b.Last().Op == ir.Br || w.entry(b) == nil); steps++ {
		b = b.Preds[0]
	}
	w.depth += 10
	return b.Last()
}

// solve returns a value for operand k with which an integer instruction gives x.
func (w *inverter) solve(v *ir.Value, k, i int, x uint64) uint64 {
	width, now := w.width(v.Args[k]), w.bits(v.Args[k], i)
	var c uint64
	if len(v.Args) > 1 {
		c = w.bits(v.Args[1-k], i)
	}
	signedC, signedX := signExtend(c, width), signExtend(x, max(w.width(v), 1))
	switch op := operationOf(v); {
	case op == ir.Add:
		return x - c
	case op == ir.Sub && k == 0:
		return x + c
	case op == ir.Sub:
		return c - x
	case op == ir.Xor:
		return x ^ c
	case op == ir.And:
		return now&^c | x
	case op == ir.Or:
		return x&^c | now&c&x*boolBit(v.Flags&ir.Disjoint == 0)
	case op == ir.Mul && c != 0 && (w.oneIn(2) || v.Flags != 0 && !w.oneIn(4)):
		return uint64(signedX / signedC)
	case op == ir.Mul && c != 0:
		return x >> bits.TrailingZeros64(c) * oddInverse(c>>bits.TrailingZeros64(c))
	case op.IsShift() && k == 1:
		return w.solveAmount(op, width, c, x)
	case op == ir.Shl:
		return [...]uint64{x >> c, uint64(signedX >> c), x>>c | now&^(lowBits(width)>>c)}[w.below(3)]
	case op.IsShift():
		return x<<c | lowBits(int(min(c, 64)))&[...]uint64{0, now, ^uint64(0)}[w.below(3)]
	case (op == ir.UDiv || op == ir.SDiv) && k == 0:
		return x*c + (c-1)*boolBit(w.oneIn(2))
	case op == ir.URem && k == 0 && c != 0:
		return now - now%c + x
	case op == ir.Trunc && w.oneIn(2):
		return now&^lowBits(w.width(v)) | x
	case op == ir.Trunc && w.oneIn(2):
		return uint64(signedX)
	case op == ir.ICmp:
		return w.solveComparison(v.Pred, k, width, c, x != 0)
	case op == opAbs && w.oneIn(2):
		return -x
	case op == opReverseBytes:
		return bits.ReverseBytes64(x) >> (64 - width)
	case op == opReverseBits:
		return bits.Reverse64(x) >> (64 - width)
	case op == opCountOnes:
		return lowBits(int(min(x, 64))) << w.below(width+1-int(min(x, uint64(width))))
	case op == opLeadingZeros:
		return (now | 1<<(width-1)) >> x
	case op == opTrailingZeros:
		return (now | 1) << x
	}
	return x
}

func oddInverse(c uint64) uint64 {
	inverse := c
	for range 5 { // Newton's method doubles the bits that are right
		inverse *= 2 - c*inverse
	}
	return inverse
}

func (w *inverter) solveAmount(op ir.Op, width int, shifted, x uint64) uint64 {
	k, start := kernel{op: op, from: int32(width), mask: lowBits(width)}, w.below(width)
	for n := range width {
		if result, _ := narrowInt(&k, shifted, uint64((start+n)%width), 0); result == x {
			return uint64((start + n) % width)
		}
	}
	return uint64(start)
}

// solveComparison prefers a value next to the other side.
func (w *inverter) solveComparison(pred ir.Pred, k, width int, other uint64, holds bool) (x uint64) {
	for range 8 {
		if x = other + w.jitter(); w.oneIn(5) {
			x = w.boundary(width)
		}
		sides := [2]uint64{other, other}
		if sides[k] = x & lowBits(width); compare(pred, sides[0], sides[1], width) == holds {
			break
		}
	}
	return x
}

func (w *inverter) solveFloat(v *ir.Value, k, i int, x uint64) uint64 {
	in, out := formats[v.Args[k].Type.Scalar()], formats[v.Type.Scalar()]
	var wanted, c float64
	switch op := operationOf(v); {
	case out != nil:
		wanted = out.decode(x)
	case op == ir.FPToSI || op == opSaturateToInt || op == opRoundToInt:
		wanted = float64(signExtend(x, w.width(v)))
	case op == ir.FPToUI:
		wanted = float64(x)
	case op == ir.FCmp && !w.oneIn(3):
		return w.bits(v.Args[1-k], i) + w.jitter()
	default:
		return w.notable(v.Args[k], i)
	}
	if in == nil && (v.Op == ir.SIToFP || v.Op == ir.UIToFP) && math.Abs(wanted) < 1<<63 {
		return uint64(int64(wanted)) + w.jitter()
	} else if in == nil {
		return w.notable(v.Args[k], i)
	}
	if v.Op.IsBinary() {
		c = in.decode(w.bits(v.Args[1-k], i))
	}
	switch {
	case v.Op == ir.FNeg:
		wanted = -wanted
	case v.Op == ir.FAdd:
		wanted -= c
	case v.Op == ir.FSub:
		wanted = [...]float64{wanted + c, c - wanted}[k]
	case v.Op == ir.FMul:
		wanted /= c
	case v.Op == ir.FDiv:
		wanted = [...]float64{wanted * c, c / wanted}[k]
	}
	return in.encode(wanted) + w.jitter()*boolBit(w.oneIn(3))
}

func (w *inverter) wantAddress(v *ir.Value, i int, x uint64) bool {
	k, distance := w.operand(v, len(v.Args)), x-w.bits(v, i)
	if k <= 0 {
		return k == 0 && w.want(v.Args[0], i, w.bits(v.Args[0], i)+distance)
	}
	for _, step := range w.layout.GEPSteps(v) {
		if step.Index == v.Args[k] && int64(step.Stride) > 0 {
			return w.want(step.Index, i, w.bits(step.Index, i)+uint64(int64(distance)/int64(step.Stride)))
		}
	}
	return false
}

// wantPart is for the instructions that move lanes and bits about.
func (w *inverter) wantPart(v *ir.Value, i int, x uint64) bool {
	whole := v.Args[0]
	from, to := w.shape(whole), w.shape(v)
	switch {
	case v.Op == ir.ExtractElement:
		return w.want(whole, int(w.bits(v.Args[1], 0)%uint64(from.lanes)), x)
	case v.Op == ir.InsertElement && w.bits(v.Args[2], 0) == uint64(i):
		return w.want(v.Args[1], 0, x)
	case v.Op == ir.ShuffleVector:
		picked := v.Extra.Indices[i%len(v.Extra.Indices)]
		return picked >= 0 && w.want(v.Args[min(picked/from.lanes, 1)], picked, x)
	case v.Op == ir.ExtractValue && v.Extra.Indices[0] == 1 && to.bits == 1 && whole.Op == ir.Call:
		k := w.operand(whole, 2) // the overflow bit
		return k >= 0 && w.width(whole.Args[k]) > 0 && w.want(whole.Args[k], i, w.edgeOf(whole, k, i)+w.jitter())
	case v.Op != ir.BitCast || from.bits == to.bits:
		return w.want(whole, i, x)
	case from.bits > to.bits && from.bits <= 64:
		lane, at := i*to.bits/from.bits, i*to.bits%from.bits
		return w.want(whole, lane, w.bits(whole, lane)&^(lowBits(to.bits)<<at)|x<<at)
	case from.bits < to.bits:
		changed, depth := false, w.depth
		for part := range min(to.bits, 64) / from.bits {
			w.depth = depth + forkCost
			changed = w.want(whole, i*(to.bits/from.bits)+part, x>>(part*from.bits)) || changed
		}
		return changed
	}
	return false
}

// forkCost is the depth that a step takes which branches out, so that few can follow each other.
const forkCost = 15
