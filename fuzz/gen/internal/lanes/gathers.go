package lanes

import (
	"strconv"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// bufferBytes bounds the span of the offsets of one access.
const bufferBytes = 4096

// kernel is a function of vector loops, such as a vectoriser leaves. Its buffers only supply operands.
type kernel struct {
	*program
	src, dst, table *ir.Value
	// computes is set if it also has contiguous accesses, reductions and arithmetic on its data.
	computes bool
	index    *ir.Type // of the arithmetic on offsets
	unit     int      // that starts, steps and addends are multiples of, to allow indexing by bytes
	nest     []*level // the loops around the insertion point, outermost first
	accesses int
}

// level is one loop of a nest.
type level struct {
	count      *ir.Value
	inductions []*ir.Value // vector phis, and perhaps the next value of one
}

// Gathers makes a function with one or two nests of loops that gather and scatter, or with none.
func Gathers(g *gen.Program) *ir.Func {
	k := &kernel{program: &program{Program: g}, computes: g.Chance(40), unit: gen.Pick(g, 1, 1, 1, 1, 2, 4, 4)}
	lanes := []int{4, 8, 16, 2}[k.Weighted(72, 17, 10, 1)]
	if k.Style.Promises = 0; k.computes {
		lanes, k.Style.Work, k.Style.Converts = []int{4, 8, 16, 2}[k.Weighted(48, 29, 19, 4)], 85, true
	}
	k.shape = ir.VectorType(lanes, ir.I1)
	k.index = k.shape.WithScalar(k.indexLane())
	k.Tune()
	k.src, k.dst, k.Buffers = k.Param(ir.Ptr), k.Param(ir.Ptr), []*ir.Value{k.Param(ir.Ptr)}
	if k.Chance(12) || k.computes && k.Chance(20) {
		k.statements(k.Between(1, 3))
	} else if k.loop(); k.Chance(k.Often("sequel", 6)) {
		k.loop()
	}
	return k.Return()
}

func (k *kernel) indexLane() *ir.Type {
	weights := map[int][]int{2: {0, 0, 3, 1}, 4: {4, 7, 86, 3}, 8: {20, 55, 25, 0}, 16: {75, 8, 17, 0}}[k.shape.Len]
	return ir.IntType(min(8<<k.Weighted(weights...), k.Target.LaneBits))
}

// loop emits one with its body, which may hold another.
func (k *kernel) loop() {
	trips, elements := k.tripCount()
	here := &level{}
	results := k.Repeat(trips, func(l *gen.Loop) {
		if here.count = k.Count(); elements != nil {
			k.foldTail(l, elements)
		}
		var increments []func() *ir.Value
		for range 1 + k.Weighted(80, 17, 3) {
			phi, increment := k.induction()
			here.inductions, increments = append(here.inductions, phi), append(increments, increment)
		}
		if k.nest = append(k.nest, here); k.Chance(k.Often("early increment", 15)) {
			here.inductions, increments = append(here.inductions, increments[0]()), increments[1:]
		}
		k.body()
		for _, increment := range increments {
			increment()
		}
		if k.Chance(k.Often("other users", 11)) {
			k.Keep(gen.Pick(k, here.inductions...))
		}
		k.nest = k.nest[:len(k.nest)-1]
	})
	for _, v := range results {
		if t := v.Type; t.IsVector() && t.Elem.IsInt() && k.Chance(50) {
			k.Output(k.Intrinsic("vector.reduce.add", []*ir.Type{t}, t.Elem, v))
		}
	}
	if last := k.Find(here.inductions, k.Available); last != nil && k.Chance(70) {
		k.Output(last)
	} else if last != nil { // an access through what the last iteration left
		k.statements(1)
	}
}

// tripCount returns how often a loop runs. If a vectoriser could have derived that from a number of elements, it
// returns those too.
func (k *kernel) tripCount() (trips, elements *ir.Value) {
	lanes := k.shape.Len
	if k.Weighted(85, 15+gen.When(k.computes, 95)) == 0 {
		return k.Trips(ir.I32), nil
	}
	if k.Chance(20) {
		n := k.Between(1, gen.MaxTrips*lanes)
		return gen.Const(ir.I32, (n+lanes-1)/lanes), gen.Const(ir.I32, n)
	}
	trips = k.Invariant(func() *ir.Value {
		elements = k.add(k.Uniform(ir.I32, gen.MaxTrips*lanes-1), 1)
		return k.Binary(ir.LShr, k.add(elements, lanes-1), gen.Const(ir.I32, gen.Exactly(int64(lanes)).Zeros))
	})
	return trips, elements
}

func (k *kernel) add(x *ir.Value, n int) *ir.Value { return k.Binary(ir.Add, x, gen.Const(x.Type, n)) }

// foldTail gives the loop a mask of the elements that are left, and often an exit test on those.
func (k *kernel) foldTail(l *gen.Loop, elements *ir.Value) {
	lanes, inStep := k.shape.Len, k.Chance(94)
	if !inStep { // the elements may run out before the last iteration, or not at all
		elements = k.Invariant(func() *ir.Value { return k.add(k.Uniform(ir.I32, gen.MaxTrips*lanes-1), k.Intn(2*lanes+1)) })
	}
	if k.Target.Has(profile.MVE) && lanes > 2 && k.Chance(30) { // as code with intrinsics does it
		left := k.Carry(elements)
		k.Advance(left, k.add(left, -lanes))
		if l.Active = k.Intrinsic("arm.mve.vctp"+strconv.Itoa(128/lanes), nil, k.shape, left); inStep {
			l.Last = func() *ir.Value { return k.Compare(ir.SLE, left, gen.Const(ir.I32, lanes)) }
		}
		return
	}
	start, end := ir.Const(ir.I32, 0), elements
	if k.Chance(15) { // an epilogue starts further on
		start = gen.Pick(k, gen.Const(ir.I32, gen.Pick(k, lanes, 3*lanes, 1)), k.Uniform(ir.I32, 3*lanes))
		end = k.Invariant(func() *ir.Value { return k.Binary(ir.Add, elements, start) })
	}
	first := k.Carry(start)
	beyond := k.Advance(first, k.add(first, lanes))
	if l.Active = k.ActiveLanes(k.shape, first, end); inStep && k.Chance(75) {
		rounded := k.Invariant(func() *ir.Value {
			whole := k.Masked(k.add(elements, lanes-1), -lanes)
			if end != elements {
				whole = k.Binary(ir.Add, whole, start)
			}
			return whole
		})
		l.Last = func() *ir.Value { return k.Compare(ir.EQ, beyond, rounded) }
	}
}

func (k *kernel) body() {
	k.statements(k.Weighted(8, 62, 22, 8))
	if k.Chance(k.Often("conditions", 9)) { // accesses that only some iterations reach
		odd := k.Masked(k.Binary(ir.Add, k.Count(), k.Argument(ir.I32)), 1)
		k.If(k.Compare(ir.NE, odd, ir.Const(ir.I32, 0)), func() { k.statements(1) })
	}
	if len(k.nest) < 3 && k.Chance(k.Often("nesting", 12)) {
		k.loop()
	}
	if k.accesses == 0 || k.Chance(8) {
		k.statements(1)
	}
	if k.Chance(k.Often("other users", 10)) {
		k.Output(k.inductionValue())
	}
}

func (k *kernel) statements(n int) {
	for range n {
		k.accesses++
		t, reads := k.memoryType(), k.Chance(60)
		if k.computes && k.Chance(60) {
			k.adjacent(t, reads)
		} else {
			k.scattered(t, reads)
		}
	}
}

// memoryType draws the lanes in memory. Most are of a kind that some instruction takes.
func (k *kernel) memoryType() *ir.Type {
	weights := map[int][]int{
		2: {1, 1, 4, 0, 1, 4, 3}, 4: {12, 14, 61, 1, 12}, 8: {30, 55, 4, 11, 0}, 16: {92, 6, 2, 0, 0},
	}[k.shape.Len]
	lane := []*ir.Type{ir.I8, ir.I16, ir.I32, ir.Half, ir.Float, ir.I64, ir.Double}[k.Weighted(weights...)]
	// Without arithmetic on half, much of it crashes llc, which is slow.
	if lane == ir.Half && !k.Target.Has(profile.Halves|profile.FloatVectors) &&
		(!k.Target.Has(profile.MVE) || k.Chance(60)) {
		lane = ir.I16
	}
	return k.shape.WithScalar(lane)
}

// access returns a masked one, whose alignment is mostly that of a lane if the pointer allows it.
func (k *kernel) access(t *ir.Type, pointer, mask *ir.Value) gen.Access {
	most := 1 << min(k.SpanOf(pointer).Zeros, 2)
	align := min(most, k.LaneBytes(t))
	a := gen.Access{Form: gen.Masked, Pointer: pointer, Mask: mask}
	a.Align = [...]int{align, max(align/2, 1), most}[k.Weighted(94, 3, 3)]
	if k.computes && !gen.IsAllTrue(mask) && k.Chance(60) { // poison would spread to all that is computed from it
		a.Rest = ir.ZeroOf(t)
	} else if k.Chance(40) {
		a.Rest = ir.PoisonOf(t)
	}
	return a
}

func (k *kernel) mask() *ir.Value { return k.LaneMask(k.shape, 100-k.Often("masks", 40)) }

// scattered emits a gather or a scatter, now and then of pointers.
func (k *kernel) scattered(t *ir.Type, reads bool) {
	buffer := k.dst
	if k.Chance(5) {
		if k.table == nil {
			k.table = k.Global(bufferBytes+256, false).Ref
		}
		buffer = k.table
	} else if reads && k.Chance(90) {
		buffer = k.src
	}
	pointers, moved := k.pointers(buffer, t), t
	if t.Elem == k.Word && k.Chance(k.Often("pointer data", 2)) {
		moved = t.WithScalar(ir.Ptr)
	}
	if !reads {
		v := k.stored(t)
		if moved != t {
			v = k.Cast(ir.IntToPtr, v, moved)
		}
		k.Write(v, k.access(moved, pointers, k.mask()))
	} else if v := k.Read(moved, k.access(moved, pointers, k.mask())); moved != t {
		k.loaded(k.Cast(ir.PtrToInt, v, t))
	} else {
		k.loaded(v)
	}
}

// adjacent moves lanes that lie in a row: all, those of a mask, or every few.
func (k *kernel) adjacent(t *ir.Type, reads bool) {
	mask, g, buffer := k.mask(), segmentsOf(t, 1), k.dst
	if gen.IsAllTrue(mask) && k.Feature("interleaving") && k.Extent(t) <= 16 {
		g = segmentsOf(t, gen.Pick(k, 1, 1, 1, 1, 2, 2, 4, 3))
	}
	if reads && k.Chance(75) {
		buffer = k.src
	}
	a := k.access(t, k.run(buffer, g.whole), mask)
	if gen.IsAllTrue(mask) {
		a.Form, a.Align = gen.Plain, gen.Pick(k, a.Align, a.Align, a.Align, 1)
	}
	switch {
	case !reads && g.factor == 1:
		k.Write(k.stored(t), a)
	case !reads:
		k.Write(k.interleave(g, func() *ir.Value { return k.stored(t) }), a)
	case g.factor == 1:
		k.loaded(k.Read(t, a))
	default:
		all := k.Read(g.whole, a)
		for _, field := range k.Perm(g.factor)[:k.Between(1, 2)] {
			k.loaded(k.Pluck(all, field, g.factor, t.Len))
		}
	}
}

// run returns the address of a vector, which moves on with each iteration.
func (k *kernel) run(buffer *ir.Value, t *ir.Type) *ir.Value {
	// Steps and offsets of 127 elements are the last that an immediate holds.
	size, count := k.LaneBytes(t), t.Len
	step := gen.Pick(k, count, count, count, count, count, -count, 1, 127, 128, -127, -128)
	offset := gen.Pick(k, 0, 0, 0, 1, count, -count, 127, 128, -127, -128)
	at := k.Invariant(func() *ir.Value { return k.Offset(buffer, -size*(min(step, 0)*gen.MaxTrips+min(offset, 0))) })
	if k.Always() && k.Chance(35) {
		phi := k.Induction(at, gen.Exactly(int64(step*size)))
		at = gen.Pick(k, phi, phi, k.Advance(phi, k.GEP(t.Elem, phi, gen.Const(ir.I32, step))))
	} else if k.Loop != nil {
		at = k.GEP(t.Elem, at, k.Binary(ir.Mul, k.Count(), gen.Const(ir.I32, step)))
	}
	if offset != 0 {
		at = k.GEP(t.Elem, at, gen.Const(ir.I32, offset))
	}
	return at
}

// stored returns lanes for memory, which are often cut from those that fill a register.
func (k *kernel) stored(t *ir.Type) *ir.Value {
	wide := t.WithScalar(gen.Sometimes(k, 10, ir.I32, k.NaturalLane(t)))
	switch {
	case t.Elem.IsInt() && t.Elem.Bits < wide.Elem.Bits && k.Chance(65):
		return k.Cast(ir.Trunc, k.Data(wide), t)
	case t == k.index && len(k.nest) > 0 && k.Chance(15):
		return k.Worked(k.inductionValue())
	}
	return k.Data(t)
}

// loaded extends lanes that were read, works on them, and lets the judges see them.
func (k *kernel) loaded(v *ir.Value) {
	t := v.Type
	if k.Chance(k.Often("dead code", 1)) { // its only user comes later, and is dead
		k.Split()
		k.Emit(ir.Freeze, t, v)
		return
	}
	if t.Elem == ir.Half && k.Target.Has(profile.FloatVectors) && k.Chance(20) {
		v = k.Cast(ir.FPExt, v, t.WithScalar(ir.Float))
	}
	if wide := k.NaturalLane(t); t.Elem.IsInt() && t.Elem.Bits < wide.Bits && k.Chance(70) {
		if k.Chance(10) {
			k.Output(v)
		}
		if t.Elem.Bits < 16 && k.Chance(10) {
			wide = gen.Pick(k, ir.I16, ir.I32)
		}
		v = k.Convert(v, t.WithScalar(wide))
	}
	if v = k.Keep(k.Worked(v)); k.computes && k.Chance(k.Often("reductions", 40)) {
		k.accumulate(v)
	} else {
		k.Output(v)
	}
}

// accumulate folds lanes into a value that the loop carries, a scalar or a vector.
func (k *kernel) accumulate(v *ir.Value) {
	t := v.Type
	if t.Elem.IsInt() && k.Chance(55) {
		scalar, foldInto := k.Reduce(v)
		start := k.Invariant(func() *ir.Value { return k.Resize(k.Argument(ir.I32), scalar.Type, true) })
		if k.Always() {
			sum := k.Carry(gen.Pick(k, start, ir.ZeroOf(scalar.Type)))
			k.Accumulate(sum, foldInto(sum))
		} else {
			k.Output(foldInto(start))
		}
		return
	}
	if !k.Always() {
		k.Output(v)
		return
	}
	start := k.Invariant(func() *ir.Value { return gen.Pick(k, ir.ZeroOf, k.Input)(t) })
	phi := k.Carry(start)
	next, old := v, phi
	addsFloats := t.Elem.IsFloat() && k.Target.Has(profile.FloatVectors)
	switch k.Weighted(gen.When(t.Elem.IsInt(), 65), gen.When(addsFloats, 65), 15, 20) {
	case 0:
		next = k.Binary(gen.Pick(k, ir.Add, ir.Add, ir.Sub, ir.Xor, ir.Mul), phi, v)
	case 1:
		next = k.Binary(ir.FAdd, phi, v)
	case 2: // the previous iteration's lanes
		k.Output(k.Shuffle(phi, v, gen.Sequence(t.Len, func(i int) int { return t.Len - 1 + i })))
	default: // only the last iteration counts
		next, old = k.Transform(v), start
	}
	if k.Loop.Active != nil && k.Chance(90) {
		next = k.Select(k.Loop.Active, next, old)
	}
	k.Accumulate(phi, next)
}
