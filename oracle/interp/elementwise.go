package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// recipe is a kernel before its types are known.
type recipe struct {
	name      string
	op, inner ir.Op
	pred      ir.Pred
	flags     ir.Flags
	operands  int // of an intrinsic; a flag that follows them does not count
	math      func(x, y float64) float64
}

// kernel completes a recipe. It reports false for floating-point types that are not modelled.
func (c *compiler) kernel(v *ir.Value, how recipe, result *ir.Type, args []*ir.Value) (kernel, bool) {
	in, out := args[0].Type.Scalar(), result.Scalar()
	k := kernel{op: how.op, inner: how.inner, pred: how.pred, flags: c.flags(v) | how.flags,
		from: int32(c.shape(in).bits), to: int32(c.shape(out).bits)}
	k.mask = lowBits(int(k.to))
	if k.op == ir.PtrToAddr {
		k.op = ir.PtrToInt
	}
	if !in.IsFloat() && !out.IsFloat() {
		return k, true
	}
	f := &floatKernel{in: formatOf(in), out: formatOf(out), name: how.name, math: how.math,
		flushes: c.flushes || c.program.flushes && args[0].Type.IsVector()}
	for _, arg := range args {
		if scalar := arg.Type.Scalar(); scalar.IsFloat() {
			f.operands++
		} else {
			f.scale = scalar.Bits
		}
	}
	k.float = f
	return k, in.IsFloat() == (f.in != nil) && out.IsFloat() == (f.out != nil) && (f.in == nil || f.scale <= 64)
}

const wideFloats = "arithmetic on ppc_fp128"

// inputs are the operands of a kernel.
type inputs [3]operand

func (c *compiler) inputs(args []*ir.Value) inputs {
	result := inputs{zeroOperand, zeroOperand, zeroOperand}
	for i, arg := range args {
		result[i] = c.operand(arg)
	}
	return result
}

// elementwise compiles an operation that treats each lane alone.
func (c *compiler) elementwise(v *ir.Value, dst operand, how recipe, args []*ir.Value) {
	result := v.Type
	if result.Kind == ir.StructKind {
		result = ir.IntType(dst.bits)
	}
	in := c.inputs(args)
	c.compute(v, dst, result, how, args, in[:])
}

// compute is elementwise for operands that have their places already, and a result of any type.
func (c *compiler) compute(v *ir.Value, dst operand, result *ir.Type, how recipe, args []*ir.Value, places []operand) {
	if k, ok := c.kernel(v, how, result, args); ok {
		in := inputs{zeroOperand, zeroOperand, zeroOperand}
		copy(in[:], places[:len(args)])
		c.emitKernel(v, k, dst, in)
	} else {
		c.refuse(v, wideFloats)
	}
}

func (c *compiler) emitKernel(v *ir.Value, k kernel, dst operand, in inputs) {
	if dst.lanes > 1 || k.isWide() {
		c.closure(v, vectorStep(k, dst, in))
		return
	}
	code := doKernel
	switch {
	case !k.isPlain():
	case k.op == ir.Add && k.flags == 0:
		code = doAdd
	case k.op == ir.ICmp && v.IsInstr():
		code, in[2].at = doCompare, v.ID
	default:
		code = doInteger
	}
	c.emit(instr{code: code, kernel: k, dst: int32(dst.at), a: int32(in[0].at), b: int32(in[1].at), c: int32(in[2].at),
		value: v})
}

// isPlain reports whether narrowInt is all there is to a kernel, on operands that are neither poison nor free.
func (k *kernel) isPlain() bool {
	return k.float == nil && !k.divides() && !k.isWide() &&
		(k.op >= ir.Add && k.op <= ir.SExt || k.op == ir.ICmp || k.op == opPick)
}

func vectorStep(k kernel, dst operand, in inputs) step {
	if k.isPlain() {
		at, n, left, right, rightStep := dst.at, dst.lanes, in[0].at, in[1].at, min(in[1].lanes-1, 1)
		return func(m *machine, r []Lane) {
			for i := range n {
				a, b := &r[left+i], &r[right+i*rightStep]
				if bits, bad := narrowInt(&k, a.Bits, b.Bits, 0); a.state|b.state == 0 && !bad {
					r[at+i] = Lane{Bits: bits}
				} else {
					r[at+i] = m.apply(&k, *a, *b, Lane{})
				}
			}
		}
	}
	return generalStep(k, dst, in)
}

func generalStep(k kernel, dst operand, in inputs) step {
	return func(m *machine, r []Lane) {
		for i := 0; i < dst.lanes && !m.halted; i++ {
			m.applyLane(&k, dst.lane(r, i), &in, r, i)
		}
	}
}

func (m *machine) applyLane(k *kernel, dst []Lane, in *inputs, r []Lane, i int) {
	if k.isWide() {
		m.fuel -= 16 * len(dst)
		m.applyWide(k, dst, in[0].lane(r, i), in[1].lane(r, i), in[2].lane(r, i))
		return
	}
	dst[0] = m.apply(k, in[0].word(r, i), in[1].word(r, i), in[2].word(r, i))
}

// fastMath applies the flags of a phi, select or call to its result.
func (c *compiler) fastMath(v *ir.Value, dst operand) {
	if c.flags(v)&(ir.NNaN|ir.NInf|ir.NSZ) == 0 {
		return
	}
	if k, ok := c.kernel(v, recipe{op: opFloatCheck}, v.Type, []*ir.Value{v}); ok && k.float != nil {
		c.emitKernel(v, k, dst, inputs{dst, zeroOperand, zeroOperand})
	} else {
		c.refuse(v, "fast-math flags on an aggregate or on ppc_fp128")
	}
}

// wordWidths returns the number of bits in each word of a value.
func (c *compiler) wordWidths(t *ir.Type) []uint8 {
	widths := make([]uint8, 0, c.words(t))
	c.leaves(t, 0, 0, func(leaf *ir.Type, _ int, _ uint64) {
		s := c.shape(leaf)
		for i := range s.lanes * s.words {
			widths = append(widths, uint8(s.wordBits(i)))
		}
	})
	return widths
}

func (c *compiler) selection(v *ir.Value, dst, cond, yes, no operand) {
	if dst.n == 1 && dst.bits > 0 {
		c.emit(instr{code: doSelect, kernel: kernel{mask: lowBits(dst.bits)}, value: v,
			dst: int32(dst.at), a: int32(cond.at), b: int32(yes.at), c: int32(no.at)})
		return
	}
	widths, perLane := c.wordWidths(v.Type), max(dst.words, 1)
	c.closure(v, func(_ *machine, r []Lane) {
		for i, width := range widths {
			r[dst.at+i] = choose(cond.word(r, i/perLane), r[yes.at+i], r[no.at+i], lowBits(int(width)))
		}
	})
}

func (c *compiler) freeze(v *ir.Value, dst operand) {
	src, widths := c.operand(v.Args[0]), c.wordWidths(v.Type)
	c.closure(v, func(_ *machine, r []Lane) {
		for i, width := range widths {
			r[dst.at+i] = freeze(r[src.at+i], int(width))
		}
	})
}

func (c *compiler) copy(v *ir.Value, dst, src operand) {
	c.closure(v, func(_ *machine, r []Lane) { copy(dst.of(r), src.of(r)) })
}

func (c *compiler) bitcast(v *ir.Value, dst operand) {
	src := c.operand(v.Args[0])
	if src.bits == dst.bits {
		c.copy(v, dst, src)
		return
	}
	c.closure(v, func(m *machine, r []Lane) { repack(dst.of(r), dst.shape, src.of(r), src.shape, m.bigEndian) })
}

// blur is for a result that was picked by an index or a count. If that is poison or free, so is all of the result.
func blur(result []Lane, s shape, by Lane) {
	if by.state == 0 {
		return
	}
	for i := range result {
		word := &result[i]
		word.inherit(by)
		if by.Free != 0 {
			word.state |= shaky
			word.setFree(lowBits(s.wordBits(i)))
		} else {
			word.setFree(word.Free)
		}
	}
}

// loosen makes every bit of a result free.
func loosen(result []Lane, s shape) {
	for i := range result {
		result[i].setFree(lowBits(s.wordBits(i)))
	}
}

// element compiles extractelement and insertelement.
func (c *compiler) element(v *ir.Value, dst operand) {
	in := c.inputs(v.Args)
	vector, index, inserts := in[0], in[len(v.Args)-1], v.Op == ir.InsertElement
	c.closure(v, func(m *machine, r []Lane) {
		at := summary(index.of(r))
		switch {
		case at.Bits >= uint64(vector.lanes):
			fill(dst.of(r), m.poisonLane())
		case inserts:
			copy(dst.of(r), vector.of(r))
			copy(dst.lane(r, int(at.Bits)), in[1].of(r))
		default:
			copy(dst.of(r), vector.lane(r, int(at.Bits)))
		}
		blur(dst.of(r), dst.shape, at)
	})
}

func (c *compiler) shuffle(v *ir.Value, dst operand) {
	first, second, mask := c.operand(v.Args[0]), c.operand(v.Args[1]), v.Extra.Indices
	c.permute(v, dst, func(i int) (operand, int) {
		from := mask[i%len(mask)] // a scalable mask is a splat
		if from >= first.lanes {
			return second, from - first.lanes
		}
		return first, from
	})
}

// permute compiles a result whose lane i is a fixed lane of some operand, or poison if source gives a negative one.
func (c *compiler) permute(v *ir.Value, dst operand, source func(i int) (operand, int)) {
	slots := make([]int32, 0, dst.n)
	for i := 0; len(slots) < dst.n; i++ {
		from, lane := source(i)
		for word := range from.words {
			if lane < 0 || lane >= from.lanes {
				slots = append(slots, -1)
			} else {
				slots = append(slots, int32(from.at+lane*from.words+word))
			}
		}
	}
	c.closure(v, func(m *machine, r []Lane) {
		for i, slot := range slots {
			if slot < 0 {
				r[dst.at+i] = m.poisonLane()
			} else {
				r[dst.at+i] = r[slot]
			}
		}
	})
}

// memberAccess compiles extractvalue and insertvalue.
func (c *compiler) memberAccess(v *ir.Value, dst operand) {
	whole, t, at := c.operand(v.Args[0]), v.Args[0].Type, 0
	for _, i := range v.Extra.Indices {
		at, t = at+c.member(t, i), t.Member(i)
	}
	if v.Op == ir.ExtractValue {
		c.copy(v, dst, c.place(t, whole.at+at))
		return
	}
	part := c.operand(v.Args[1])
	c.closure(v, func(_ *machine, r []Lane) {
		copy(dst.of(r), whole.of(r))
		copy(r[dst.at+at:], part.of(r))
	})
}

// field returns the place of a field of a struct.
func (c *compiler) field(whole operand, t *ir.Type, i int) operand {
	return c.place(t.Member(i), whole.at+c.member(t, i))
}
