package optimizer

import (
	"math/bits"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// shuffles move lanes between vectors, scalars and memory, with arithmetic in between: what vector-combine narrows,
// widens and scalarizes.
func (p *program) shuffles() {
	p.vectors, p.lanes = gen.Pick(p, 35, 50, 65), gen.Pick(p, 2, 2, 3, 4, 4, 4, 8, p.Between(1, 7), p.Between(2, 24))
	p.oddInts(10)
	lane := gen.Pick(p, p.ints[0], p.ints[0], p.ints[0], p.real)
	t := ir.VectorType(p.lanes, lane)
	p.AddAttr("nofree")
	p.AddAttr("nosync")
	p.source = func(t *ir.Type) *ir.Value {
		if t.Scalar().Bits%8 != 0 || p.Chance(65) {
			return p.argument(t)
		}
		// A load may be widened only where more is known to be there.
		base := p.Param(ir.Ptr, ir.Attr{Name: "dereferenceable", Value: strconv.Itoa(8 << p.Intn(4))}, gen.Align(16))
		return p.load(t, p.Offset(base, p.LaneBytes(t)*gen.Pick(p, 0, 0, p.Intn(8))))
	}
	if lane.Bits%8 != 0 || p.Chance(80) {
		p.observe(p.tree(gen.Pick(p, t, lane, lane, ir.I1), p.Between(2, 4)))
		if p.Chance(25) {
			p.Style.Sharing = 50 // so that a vector has two users
			p.observe(p.tree(gen.Pick(p, t, lane, p.int()), p.Between(1, 2)))
		}
		return
	}
	at := p.array(30)
	v := p.load(t, at)
	for range p.Between(1, 2) {
		v = p.Emit(ir.InsertElement, t, v, p.tree(lane, p.Intn(2)), p.laneIndex(t))
	}
	p.store(v, at)
}

// laneIndex returns a constant or a variable of any width, which is nearly always known to be in range.
func (p *program) laneIndex(t *ir.Type) *ir.Value {
	narrow := ir.IntType(max(bits.Len(uint(t.Len-1))+p.Between(-1, 2), 1))
	switch p.Weighted(62, 8, 2, 28) {
	case 0:
		return p.Small(ir.I64, 0, t.Len-1)
	case 1:
		return p.Small(narrow, 0, t.Len-1)
	case 2:
		return p.Constant(ir.I32)
	}
	x := p.Param(gen.Pick(p, ir.I64, ir.I32, narrow, narrow), ir.Attr{Name: "noundef"})
	if limit := gen.Const(x.Type, t.Len); p.Chance(30) && !limit.Int.IsZero() {
		return p.Binary(ir.URem, x, limit)
	}
	return p.Masked(x, gen.Pick(p, t.Len-1, p.Intn(t.Len)))
}

// acrossLanes returns a scalar or a vector that is made from values of another shape, or from other lanes.
func (p *program) acrossLanes(t *ir.Type, depth int) *ir.Value {
	lane, size := t.Scalar(), t.Scalar().Bits*max(t.Len, 1)
	other := gen.Pick(p, p.int(), p.int(), ir.IntType(size), ir.IntType(size), ir.I1, p.real)
	if size%other.Bits == 0 && size <= 128 && p.Chance(30) {
		if n := size / other.Bits; n > 1 {
			other = ir.VectorType(n, other)
		}
		if other != t && other.Len <= 32 {
			return p.Cast(ir.BitCast, p.tree(other, depth), t)
		}
	}
	if !t.IsVector() {
		return p.fromLanes(p.tree(ir.VectorType(p.lanes, t), depth))
	}
	switch p.Weighted(60, 30, 10) {
	case 1:
		into := ir.PoisonOf(t)
		if p.Chance(70) {
			into = p.operand(t, depth)
		}
		return p.Emit(ir.InsertElement, t, into, p.tree(lane, depth), p.laneIndex(t))
	case 2:
		return p.Splat(t, p.tree(lane, depth))
	}
	from := ir.VectorType(gen.Pick(p, t.Len, t.Len, t.Len, p.lanes, max(t.Len/2, 1), min(t.Len*2, 32)), lane)
	x, y, lanes := p.tree(from, depth), ir.PoisonOf(from), from.Len
	switch p.Weighted(45, 35, 20) {
	case 1:
		y, lanes = p.operand(from, depth), 2*lanes
	case 2:
		y, lanes = p.echo(x, func(leaf *ir.Value) *ir.Value { return p.operand(leaf.Type, 0) }, 1), 2*lanes
	}
	mask := p.ShuffleMask(from.Len, t.Len)
	for i, index := range mask {
		mask[i] = min(index, index%lanes)
	}
	return p.Shuffle(x, y, mask)
}

// fromLanes returns one lane, two that are combined, or all of them: by an intrinsic, or by halving shuffles.
func (p *program) fromLanes(v *ir.Value) *ir.Value {
	t := v.Type
	lane := func() *ir.Value { return p.Emit(ir.ExtractElement, t.Elem, v, p.laneIndex(t)) }
	switch p.Weighted(40, 20, gen.When(t.Elem.IsInt(), 22), gen.When(t.Elem.IsInt(), 18)) {
	case 1:
		return p.combine(lane(), lane())
	case 2:
		name := gen.Pick(p, "add", "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")
		if p.Chance(30) { // of truth values
			v = p.Resize(p.compare(v, 0), t, p.Chance(50))
		}
		return p.Intrinsic("vector.reduce."+name, []*ir.Type{t}, t.Elem, v)
	case 3:
		fold := p.reducer(t)
		for left := t.Len; left > 1; left = (left + 1) / 2 {
			mask := make([]int, t.Len)
			for i := range mask {
				mask[i] = gen.When(i < left/2, i+(left+1)/2-p.Intn(1+left%2)+1) - 1
			}
			if v = fold(v, p.Shuffle(v, ir.PoisonOf(t), mask)); p.Chance(20) {
				fold = p.reducer(t)
			}
		}
		return p.Emit(ir.ExtractElement, t.Elem, v, gen.Const(ir.I64, 0))
	}
	return lane()
}

// reducer draws the operation of a reduction, which is then the same in every step.
func (p *program) reducer(t *ir.Type) func(sum, x *ir.Value) *ir.Value {
	op := gen.Pick(p, ir.Add, ir.Add, ir.Add, ir.Sub, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor)
	name, pred := gen.Pick(p, "smin", "smax", "umin", "umax"), gen.Pick(p, gen.Orderings[:]...)
	if t.Scalar().IsFloat() {
		op, name = gen.Pick(p, ir.FAdd, ir.FSub, ir.FMul), gen.Pick(p, "minnum", "maxnum", "minimum", "maximum")
		pred = gen.Pick(p, ir.FOLT, ir.FOGT, ir.FULE, ir.FUGE)
	}
	kind, flags := p.Weighted(58, 27, 15), p.DrawFlags(op, p.Style.Promises)
	return func(sum, x *ir.Value) *ir.Value {
		switch {
		case t.Scalar() == ir.I1 && (op == ir.And || op == ir.Or):
			return p.Connect(sum, x, op == ir.And)
		case kind == 1:
			return p.Builtin(name, sum, x)
		case kind == 2:
			return p.loose(p.Select(p.loose(p.Compare(pred, sum, x)), sum, x))
		}
		return p.Exact(op, sum, x, flags)
	}
}

// alternates are what the SLP vectorizer takes in one vector with the key: as a blend, or rewritten.
var alternates = map[ir.Op][]ir.Op{
	ir.Add: {ir.Sub, ir.Or, ir.Xor}, ir.Sub: {ir.Add}, ir.Mul: {ir.Shl, ir.Add}, ir.Shl: {ir.Mul, ir.LShr, ir.Add},
	ir.LShr: {ir.AShr}, ir.AShr: {ir.LShr}, ir.And: {ir.Or}, ir.Or: {ir.Xor, ir.Add}, ir.Xor: {ir.And, ir.Add},
	ir.FAdd: {ir.FSub}, ir.FSub: {ir.FAdd}, ir.FMul: {ir.FDiv}, ir.ZExt: {ir.SExt}, ir.SExt: {ir.ZExt},
}

// echo copies the top levels of an expression, with other leaves and with the small differences that lanes have.
func (p *program) echo(v *ir.Value, leaf func(*ir.Value) *ir.Value, depth int) *ir.Value {
	if !v.IsInstr() || v.Op == ir.Load || depth == 0 {
		return leaf(v)
	}
	if v.Op.IsBinary() && p.Chance(12) {
		return p.echo(v.Args[0], leaf, depth-1)
	}
	twin := v.Copy()
	for i, arg := range v.Args {
		if !arg.IsConstant() {
			twin.SetArg(i, p.echo(arg, leaf, depth-1))
		}
	}
	return p.Block.Insert(p.varied(twin, 40), p.Before)
}

// varied gives the copy of an instruction other constants, in the given percentage of draws, and less often another
// opcode, other promises or swapped operands.
func (p *program) varied(twin *ir.Value, percent int) *ir.Value {
	for i, arg := range twin.Args {
		switch op := twin.Op; {
		case !arg.IsConstant() || !p.Chance(percent):
		case op.IsShift() && i == 1:
			twin.SetArg(i, p.Amount(arg.Type))
		case op != ir.Call && !op.IsShift() && !op.IsDivision() && arg.Type == twin.Args[0].Type && arg.Type != ir.Ptr:
			twin.SetArg(i, p.constant(arg.Type))
		}
	}
	if others := alternates[twin.Op]; others != nil && p.Chance(percent/2) {
		twin.Op = gen.Pick(p, others...)
	}
	if twin.Flags &= twin.Op.AllowedFlags(); p.Chance(20) {
		twin.Flags = p.DrawFlags(twin.Op, p.Style.Promises)
		p.promising(p.loose(twin))
	}
	if (twin.Op.IsCommutative() || twin.Op == ir.ICmp || twin.Op == ir.FCmp) && p.Chance(15) {
		x, y := twin.Args[0], twin.Args[1]
		twin.SetArg(0, y)
		twin.SetArg(1, x)
		twin.Pred = twin.Pred.Swapped()
	}
	return twin
}

// isomorphicLanes repeats one expression over neighbouring elements, and ends where the SLP vectorizer starts: in
// neighbouring stores, a vector that is built, or a reduction.
func (p *program) isomorphicLanes() {
	count, t := gen.Pick(p, 2, 2, 3, 4, 4, 4, 4, 6, 8, 8), gen.Pick(p, p.int(), p.int(), p.int(), p.real)
	type stream struct {
		base  *ir.Value
		order []int
	}
	streams, noalias := map[*ir.Value]stream{}, gen.Pick(p, 0, 100)
	at := func(t *ir.Type, s stream, lane int) *ir.Value {
		return p.element(t, s.base, gen.Const(p.Word, s.order[lane]))
	}
	p.source = func(t *ir.Type) *ir.Value {
		if p.Chance(12) {
			return p.argument(t)
		}
		s := stream{p.array(noalias), p.laneOrder(count)}
		v := p.load(t, at(t, s, 0))
		streams[v] = s
		return v
	}
	ending := p.Weighted(55, 15, 30)
	if ending == 2 && p.Chance(20) {
		t = ir.I1
	}
	lanes, out := []*ir.Value{p.tree(t, p.Between(1, 3))}, stream{p.array(noalias), p.laneOrder(count)}
	for lane := 1; lane < count; lane++ {
		loaded := map[*ir.Value]*ir.Value{}
		lanes = append(lanes, p.echo(lanes[0], func(leaf *ir.Value) *ir.Value {
			s, isLoad := streams[leaf]
			if !isLoad {
				return leaf
			}
			if loaded[leaf] == nil {
				loaded[leaf] = p.load(leaf.Type, at(leaf.Type, s, lane))
			}
			return loaded[leaf]
		}, -1))
	}
	if p.Chance(20) {
		p.observe(gen.Pick(p, p.Pool...))
	}
	built, fold := ir.PoisonOf(ir.VectorType(count, t)), p.reducer(t)
	for i, v := range lanes {
		switch {
		case ending == 0:
			p.store(v, at(t, out, i))
		case ending == 1:
			built = p.Emit(ir.InsertElement, built.Type, built, v, gen.Const(ir.I64, i))
		case i == 0:
			built = v
		default:
			built = fold(built, gen.Pick(p, v, v, v, v, v, lanes[p.Intn(count)]))
		}
	}
	if ending != 0 {
		p.observe(built)
	}
}

// laneOrder returns which element each lane takes.
func (p *program) laneOrder(count int) []int {
	order, first := p.Perm(count), gen.Pick(p, 0, 0, p.Intn(9))
	for i, kind := 0, p.Weighted(72, 8, 6, 6, 8); i < count; i++ {
		order[i] = first + [...]int{i, count - 1 - i, 2 * i, i / 2, order[i]}[kind]
	}
	return order
}
