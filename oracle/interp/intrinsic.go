package interp

import (
	"maps"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func twoOperands(op, inner ir.Op, pred ir.Pred) recipe {
	return recipe{op: op, inner: inner, pred: pred, operands: 2}
}

// recipes are the intrinsics that treat each lane alone, and the instructions under the names of their VP forms.
var recipes = func() map[string]recipe {
	table := map[string]recipe{
		"smin": twoOperands(opPick, 0, ir.SLT), "smax": twoOperands(opPick, 0, ir.SGT),
		"umin": twoOperands(opPick, 0, ir.ULT), "umax": twoOperands(opPick, 0, ir.UGT),
		"scmp": twoOperands(opThreeWay, 0, ir.SLT), "ucmp": twoOperands(opThreeWay, 0, ir.ULT),
		"sadd.sat": twoOperands(opSaturate, ir.Add, ir.SLT), "uadd.sat": twoOperands(opSaturate, ir.Add, ir.ULT),
		"ssub.sat": twoOperands(opSaturate, ir.Sub, ir.SLT), "usub.sat": twoOperands(opSaturate, ir.Sub, ir.ULT),
		"sshl.sat": twoOperands(opSaturate, ir.Shl, ir.SLT), "ushl.sat": twoOperands(opSaturate, ir.Shl, ir.ULT),
		"abs": {op: opAbs, operands: 1}, "ctpop": {op: opCountOnes, operands: 1},
		"ctlz": {op: opLeadingZeros, operands: 1}, "cttz": {op: opTrailingZeros, operands: 1},
		"bswap": {op: opReverseBytes, operands: 1}, "bitreverse": {op: opReverseBits, operands: 1},
		"fshl": {op: opFunnelLeft, operands: 3}, "fshr": {op: opFunnelRight, operands: 3},
	}
	for op := ir.Add; op <= ir.FNeg; op++ {
		if op.IsBinary() {
			table[op.String()] = recipe{op: op, operands: 2}
		} else if op != ir.Trunc && op != ir.BitCast {
			table[op.String()] = recipe{op: op, operands: 1}
		}
	}
	maps.Copy(table, mathRecipes)
	for name, how := range table {
		how.name = name
		table[name] = how
	}
	return table
}()

// recipeFor also reads the flag that follows the operand of abs, ctlz and cttz.
func (c *compiler) recipeFor(name string, args []*ir.Value) (recipe, bool) {
	how, ok := recipes[name]
	if !ok || len(args) < how.operands {
		return how, false
	}
	if how.op == opAbs || how.op == opLeadingZeros || how.op == opTrailingZeros {
		if len(args) > 1 && immediate(args[1]) != 0 && !c.flat {
			how.flags = edgeIsPoison
		}
	}
	return how, true
}

// immediate returns the value of an argument that must be a constant.
func immediate(v *ir.Value) int64 {
	if v.Op != ir.ConstInt {
		return 0
	}
	return v.Int.Int64()
}

// intrinsicCall is a call to an intrinsic while it is being compiled.
type intrinsicCall struct {
	*ir.Value
	name   string
	dst    operand
	values []*ir.Value
	args   []operand
}

// alignment returns the align attribute of an argument.
func (call *intrinsicCall) alignment(i int, otherwise uint64) uint64 {
	for _, attrs := range []ir.Attrs{call.ArgAttrs(i), call.Callee().ParamAttrs[i]} {
		if attr, ok := attrs.Get("align"); ok {
			return attrNumber(attr)
		}
	}
	return otherwise
}

// fits reports whether the arguments are of the kinds that the letters give: p pointer, i integer of at most 64 bits,
// P and I vectors of those, m a vector of i1, V any vector, and . anything. Vectors must be of one length. The
// verifier does not know every intrinsic, so a declaration may be anything.
func (call *intrinsicCall) fits(letters string) bool {
	if len(letters) != len(call.args) {
		return false
	}
	lanes := 0
	for i, arg := range call.args {
		t := call.values[i].Type
		isInt := t.Scalar().IsInt() && arg.words == 1
		var ok bool
		switch letters[i] {
		case '.':
			continue
		case 'p':
			ok = t.IsPointer()
		case 'i':
			ok = isInt && !t.IsVector()
		default:
			ok = t.IsVector() && (lanes == 0 || lanes == arg.lanes) && (letters[i] == 'V' ||
				letters[i] == 'P' && arg.pointer || letters[i] == 'I' && isInt || letters[i] == 'm' && arg.bits == 1)
			lanes = arg.lanes
		}
		if !ok {
			return false
		}
	}
	return true
}

func (c *compiler) intrinsic(v *ir.Value, dst operand) {
	call := &intrinsicCall{Value: v, name: strings.TrimPrefix(v.Intrinsic(), "experimental."), dst: dst,
		values: v.CallArgs()}
	if strings.HasPrefix(call.name, "dbg.") {
		return
	}
	if how, ok := c.recipeFor(call.name, call.values); ok && (v.Extra == nil || len(v.Extra.ArgAttrs) == 0) {
		c.elementwise(v, dst, how, call.values[:how.operands])
	} else {
		call.args = c.arguments(v, false)
		if ok {
			c.compute(v, dst, v.Type, how, call.values[:how.operands], call.args)
		} else if !c.modelled(call) {
			c.refuse(v, "the intrinsic llvm."+v.Intrinsic())
			return
		}
	}
	c.promised(v, dst, c.loadPromise(v, retAttrs(v)))
}

// modelled compiles an intrinsic that is no recipe. What it does not know stops the run.
func (c *compiler) modelled(call *intrinsicCall) bool {
	return c.hint(call) || c.memoryIntrinsic(call) || c.scalarIntrinsic(call) || c.floatIntrinsic(call) ||
		c.maskedAccess(call) || c.vectorIntrinsic(call) || c.predicated(call) || c.mve(call) ||
		c.integerIntrinsic(call) || c.vectorizerIntrinsic(call) || c.matrixIntrinsic(call) || c.varargs(call) ||
		c.targetIntrinsic(call)
}

// hint compiles the intrinsics that compute nothing.
func (c *compiler) hint(call *intrinsicCall) bool {
	switch call.name {
	case "donothing", "sideeffect", "prefetch", "noalias.scope.decl", "invariant.end", "var.annotation", "pseudoprobe",
		"fake.use", "va_end", "codeview.annotation", "pcmarker", "reloc.none", "set.loop.iterations", "clear_cache":
		c.emit(instr{code: doNothing, value: call.Value})
	case "guard":
		if len(call.args) == 0 || call.values[0].Type != ir.I1 {
			return false
		}
		c.closure(call.Value, func(m *machine, r []Lane) {
			// Passes may make a guard fail sooner or more often, so a run in which one does says nothing.
			if holds := r[call.args[0].at]; holds.state != 0 || holds.Bits == 0 {
				m.unsupported("a guard fails")
			}
		})
	case "invariant.start":
		if !call.fits("ip") {
			return false
		}
		c.closure(call.Value, func(m *machine, r []Lane) {
			if p := r[call.args[1].at]; !p.isPoison() && p.object != noObject && m.objectOf(p).kind != nothing {
				m.objectOf(p).invariant = true
			}
			m.sizes.unknown(call.dst.of(r), call.Type, undef) // only invariant.end may use it
		})
	case "expect", "expect.with.probability", "ssa.copy", "annotation", "ptr.annotation", "launder.invariant.group",
		"strip.invariant.group", "threadlocal.address", "arithmetic.fence", "start.loop.iterations",
		"preserve.static.offset":
		if len(call.args) == 0 || call.values[0].Type != call.Type {
			return false
		}
		c.copy(call.Value, call.dst, call.args[0])
	case "is.constant", "objectsize", "allow.runtime.check", "allow.ubsan.check", "readcyclecounter", "frameaddress",
		"returnaddress", "readsteadycounter", "widenable.condition", "allow.sanitize.address", "allow.sanitize.thread",
		"allow.sanitize.memory", "allow.sanitize.hwaddress", "eh.typeid.for", "get.dynamic.area.offset":
		c.closure(call.Value, func(m *machine, r []Lane) {
			m.sizes.unknown(call.dst.of(r), call.Type, chosen)
			if call.name == "objectsize" && len(call.values) > 1 && immediate(call.values[1]) == 0 {
				r[call.dst.at].Bits = lowBits(call.dst.bits)
			}
			if call.name == "objectsize" && len(call.args) > 0 && r[call.args[0].at].isPoison() {
				r[call.dst.at] = r[call.args[0].at]
			}
		})
	case "trap", "ubsantrap", "debugtrap":
		c.closure(call.Value, (*machine).trap)
	case "assume":
		return call.fits("i") && c.assume(call)
	default:
		return false
	}
	return true
}

func (c *compiler) memoryIntrinsic(call *intrinsicCall) bool {
	args := call.args
	name, atomic := strings.CutSuffix(strings.TrimSuffix(call.name, ".inline"), ".element.unordered.atomic")
	switch {
	case name == "memset.pattern" && call.fits("p.ii") && immediate(call.values[3]) == 0:
		c.fillWithPattern(call)
	case (name == "memcpy" || name == "memmove") && call.fits("ppii"), name == "memset" && call.fits("piii"):
		dstAlign, srcAlign, volatile := call.alignment(0, 1), call.alignment(1, 1), immediate(call.values[3]) != 0
		unit := uint64(1)
		if atomic {
			unit, volatile = uint64(max(immediate(call.values[3]), 1)), false
		}
		c.closure(call.Value, func(m *machine, r []Lane) {
			dst, src, size := r[args[0].at], r[args[1].at], r[args[2].at]
			if !m.demand(size, "a poison or undef length") ||
				size.Bits%unit != 0 && !m.undefined("a length that is no multiple of the element size") {
				return
			}
			if name == "memset" {
				m.setMemory(dst, src, size.Bits, dstAlign)
			} else {
				m.copyMemory(dst, src, size.Bits, dstAlign, srcAlign, name == "memcpy")
			}
			if volatile {
				m.act(libraryCall, name, size.Bits) // how it is split into accesses is not specified
				m.actOn(dst, src)
			}
		})
	case (name == "lifetime.start" || name == "lifetime.end") && (call.fits("p") || call.fits("ip")):
		p, alive := args[len(args)-1].at, name == "lifetime.start"
		c.closure(call.Value, func(m *machine, r []Lane) { m.setLifetime(r[p], alive) })
	case name == "load.relative" && call.fits("pi") && call.Type.IsPointer():
		c.closure(call.Value, func(m *machine, r []Lane) {
			r[call.dst.at] = m.loadRelative(r[args[0].at], r[args[1].at], args[1].bits)
		})
	case name == "stacksave" && call.Type.IsPointer():
		c.closure(call.Value, func(m *machine, r []Lane) {
			if o := m.push(0, 1); o != nil {
				r[call.dst.at] = o.pointer(0)
			}
		})
	case name == "stackrestore" && call.fits("p"):
		c.closure(call.Value, func(m *machine, r []Lane) { m.restoreStack(r[args[0].at]) })
	default:
		return false
	}
	return true
}

func (c *compiler) fillWithPattern(call *intrinsicCall) {
	args, t, align := call.args, call.values[1].Type, call.alignment(0, 1)
	size, stride := max(c.storeSize(t), 1), c.allocSize(t)
	c.closure(call.Value, func(m *machine, r []Lane) {
		count, each := r[args[2].at], align
		m.demand(count, "a poison or undef length")
		for i := uint64(0); i < count.Bits && m.step(); i, each = i+1, 1 {
			if o, offset := m.reach(past(r[args[0].at], i*stride), size, each, true); o != nil {
				m.writeValue(o, offset, args[1].of(r), t)
			}
		}
	})
}

// loadRelative reads an entry of a table that holds distances from the table's start.
func (m *machine) loadRelative(table, offset Lane, width int) Lane {
	var distance [1]Lane
	entry := table
	entry.Bits = (entry.Bits + uint64(signExtend(offset.Bits, width))) & m.pointerMask
	if m.demand(offset, "a poison or undef offset") {
		m.load(distance[:], intShape(1, 32), entry, 1)
	}
	if table.state != 0 || distance[0].state != 0 {
		m.steer()
	}
	addr := (table.Bits + uint64(signExtend(distance[0].Bits, 32))) & m.pointerMask
	return Lane{Bits: addr, object: anyObject}
}

func (m *machine) restoreStack(saved Lane) {
	for i := len(m.allocas) - 1; i >= 0 && saved.exact(); i-- {
		if o := m.allocas[i]; o.id == saved.object {
			m.popAllocas(i + 1)
			m.stack.next = o.end
			return
		}
	}
	m.undefined("stackrestore of something that stacksave did not give")
}

var overflowing = map[string]ir.Op{"add": ir.Add, "sub": ir.Sub, "mul": ir.Mul}

func (c *compiler) scalarIntrinsic(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	switch name, checked := strings.CutSuffix(call.name, ".with.overflow"); {
	case checked && len(args) == 2 && v.Type.Kind == ir.StructKind && overflowing[name[1:]] != 0:
		how := recipe{op: opOverflow, inner: overflowing[name[1:]], pred: ir.ULT}
		if name[0] == 's' {
			how.pred = ir.SLT
		}
		c.elementwise(v, c.field(dst, v.Type, 0), recipe{op: how.inner}, call.values)
		c.elementwise(v, c.field(dst, v.Type, 1), how, call.values)
	case name == "vscale" && v.Type.IsInt():
		c.closure(v, func(m *machine, r []Lane) {
			scatterInt(dst.of(r), ir.NewInt(dst.bits, int64(m.sizes.vscale)))
			if uint64(m.sizes.vscale) > lowBits(dst.bits) {
				m.spoil(&r[dst.at])
			}
		})
	case name == "ptrmask" && len(args) == 2 && args[1].words == 1:
		k := kernel{op: ir.And, from: int32(dst.bits), to: int32(dst.bits), mask: lowBits(dst.bits)}
		c.closure(v, func(m *machine, r []Lane) {
			for i := range dst.lanes {
				p, mask := args[0].word(r, i), args[1].word(r, i)
				mask.Bits |= k.mask &^ lowBits(args[1].bits)
				if p.exact() && mask.state == 0 && p.Free&^mask.Bits == 0 {
					p.Bits &= mask.Bits
					r[dst.at+i] = p
				} else if r[dst.at+i] = m.apply(&k, p, mask, Lane{}); !r[dst.at+i].isPoison() {
					r[dst.at+i].object = p.object
				}
			}
		})
	default:
		return false
	}
	return true
}
