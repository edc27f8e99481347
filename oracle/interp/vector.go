package interp

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// vectorIntrinsic compiles the intrinsics that move, make or reduce lanes.
func (c *compiler) vectorIntrinsic(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	if operation, ok := strings.CutPrefix(call.name, "vector.reduce."); ok && (call.fits("V") || call.fits(".V")) {
		return c.reduction(call, operation, len(args)-1, allLanes)
	}
	if digits, ok := strings.CutPrefix(call.name, "vector.interleave"); ok && digits == strconv.Itoa(len(args)) {
		c.permute(v, dst, func(i int) (operand, int) { return args[i%len(args)], i / len(args) })
		return true
	}
	if strings.HasPrefix(call.name, "vector.deinterleave") && call.fits("V") && v.Type.Kind == ir.StructKind {
		ways := len(v.Type.Fields)
		each := max(args[0].lanes/ways, 1)
		c.permute(v, dst, func(i int) (operand, int) { return args[0], i%each*ways + i/each })
		return true
	}
	if call.name == "get.vector.length" && call.fits("iii") {
		c.vectorLength(call)
		return true
	}
	if call.name == "cttz.elts" && call.fits("Vi") {
		c.firstSetLane(call, allLanes)
		return true
	}
	return v.Type.IsVector() && (c.laneMover(call) || c.laneMaker(call))
}

func (c *compiler) laneMover(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	switch name := call.name; {
	case name == "vector.reverse" && call.fits("V"):
		c.permute(v, dst, func(i int) (operand, int) { return args[0], dst.lanes - 1 - i })
	case strings.HasPrefix(name, "vector.splice") && call.fits("VVi") && call.values[2].Op == ir.ConstInt:
		start := int(immediate(call.values[2]))
		if name == "vector.splice.right" {
			start = dst.lanes - start
		} else if start < 0 && name == "vector.splice" {
			start += dst.lanes
		}
		c.permute(v, dst, func(i int) (operand, int) {
			switch {
			case start < 0 || start > dst.lanes:
				return args[0], -1
			case start+i < dst.lanes:
				return args[0], start + i
			}
			return args[1], start + i - dst.lanes
		})
	case name == "vector.extract" && call.fits("Vi"):
		start := int(immediate(call.values[1])) * c.scale(v.Type)
		c.permute(v, dst, func(i int) (operand, int) {
			if start+dst.lanes > args[0].lanes {
				return args[0], -1
			}
			return args[0], start + i
		})
	case name == "vector.insert" && call.fits("V.i") && call.values[1].Type.IsVector():
		start := int(immediate(call.values[2])) * c.scale(call.values[1].Type)
		c.permute(v, dst, func(i int) (operand, int) {
			switch {
			case start+args[1].lanes > dst.lanes:
				return args[0], -1
			case i >= start && i < start+args[1].lanes:
				return args[1], i - start
			}
			return args[0], i
		})
	case name == "vector.compress" && call.fits("VmV"):
		c.closure(v, func(m *machine, r []Lane) {
			copy(dst.of(r), args[2].of(r))
			next := 0
			m.eachActive(predicate{mask: args[1]}, r, dst.lanes, func(i int) {
				copy(dst.lane(r, next), args[0].lane(r, i))
				next++
			})
		})
	default:
		return false
	}
	return true
}

func (c *compiler) laneMaker(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	switch {
	case call.name == "stepvector":
		c.closure(v, func(_ *machine, r []Lane) {
			for i := range dst.lanes {
				words := dst.lane(r, i)
				clear(words)
				// Releases differ on a lane whose number does not fit: it wraps, or is undefined.
				if words[0].Bits = uint64(i); uint64(i) > lowBits(dst.bits) {
					words[0] = chosenLane(uint64(i), dst.bits)
				}
			}
		})
	case call.name == "get.active.lane.mask" && call.fits("ii"):
		c.closure(v, func(_ *machine, r []Lane) {
			base, n := r[args[0].at], r[args[1].at]
			for i := range dst.lanes {
				r[dst.at+i] = Lane{Bits: boolBit(base.Bits < n.Bits && uint64(i) < n.Bits-base.Bits)}
				if n.Bits == 0 {
					r[dst.at+i].state = shaky // poison before LLVM 22
				}
			}
			blur(dst.of(r), dst.shape, base)
			blur(dst.of(r), dst.shape, n)
		})
	default:
		return false
	}
	return true
}

// vectorLength compiles get.vector.length, whose result is the target's choice unless all that is left fits.
func (c *compiler) vectorLength(call *intrinsicCall) {
	most := uint64(immediate(call.values[1]))
	if immediate(call.values[2]) != 0 {
		most *= uint64(c.vscale)
	}
	count, dst := call.args[0].at, call.dst
	c.closure(call.Value, func(_ *machine, r []Lane) {
		n := r[count]
		r[dst.at] = Lane{Bits: min(n.Bits, most)}
		if n.Bits > most {
			r[dst.at] = chosenLane(most, dst.bits)
		}
		blur(dst.of(r), dst.shape, n)
	})
}

// firstSetLane compiles cttz.elts.
func (c *compiler) firstSetLane(call *intrinsicCall, active predicate) {
	vector, dst, noneIsPoison := call.args[0], call.dst, immediate(call.values[1]) != 0
	c.closure(call.Value, func(m *machine, r []Lane) {
		first := m.length(active, r, vector.lanes)
		var seen Lane
		found := false
		m.eachActive(active, r, vector.lanes, func(i int) {
			lane := summary(vector.lane(r, i))
			seen.inherit(lane)
			seen.Free |= lane.Free
			if lane.Bits != 0 && !found {
				first, found = i, true
			}
		})
		seen.setFree(seen.Free)
		if seen.isPoison() && found {
			seen.state |= shaky // the poison may lie after the lane that counts
		}
		if !found && noneIsPoison || uint64(vector.lanes) > lowBits(dst.bits) {
			m.spoil(&seen)
		}
		scatterInt(dst.of(r), ir.NewInt(dst.bits, int64(first)))
		blur(dst.of(r), dst.shape, seen)
	})
}

var reductionNames = map[string]string{"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum"}

// reduction folds the active lanes of argument at, in order. If that is not the first, the first is the start.
func (c *compiler) reduction(call *intrinsicCall, operation string, at int, active predicate) bool {
	if other, ok := reductionNames[operation]; ok {
		operation = other
	}
	how, ok := recipes[operation]
	vector, dst := call.args[at], call.dst
	if !ok || how.operands != 2 || call.Type != call.values[at].Type.Elem {
		return false
	}
	k, ok := c.kernel(call.Value, how, call.Type, []*ir.Value{call.values[at], call.values[at]})
	if !ok {
		return false
	}
	c.cost += int32(vector.n)
	c.closure(call.Value, func(m *machine, r []Lane) {
		started := at > 0
		copy(dst.of(r), call.args[0].of(r))
		in := inputs{dst, vector, zeroOperand}
		m.eachActive(active, r, vector.lanes, func(i int) {
			if started {
				m.applyLane(&k, dst.of(r), &in, r, i)
			}
			started = true
		})
		// With nothing to fold a NaN may still be quieted, by an operation with the neutral element.
		if k.float != nil && k.float.out.classOf(dst.of(r))&anyNaN != 0 {
			loosen(dst.of(r), dst.shape)
		}
	})
	c.fastMath(call.Value, dst)
	return true
}

// predicate says which lanes are active: those below the length whose mask bit is set.
type predicate struct {
	mask, length operand // either has no words if it is not given
}

var allLanes = predicate{}

// length returns the number of lanes that may be active. It is 0 if the run has ended.
func (m *machine) length(p predicate, r []Lane, lanes int) int {
	if p.length.n == 0 {
		return lanes
	}
	n := r[p.length.at]
	if !m.demand(n, "a poison or undef vector length") {
		return 0
	}
	if n.Bits > uint64(lanes) {
		m.undefined("the explicit vector length exceeds the vector")
		return 0
	}
	return int(n.Bits)
}

// eachActive visits the active lanes in order, until the run ends.
func (m *machine) eachActive(p predicate, r []Lane, lanes int, visit func(i int)) {
	for i, n := 0, m.length(p, r, lanes); i < n && !m.halted; i++ {
		if p.mask.n == 0 {
			visit(i)
		} else if bit := p.mask.word(r, i); m.demand(bit, "a poison or undef mask lane") && bit.Bits != 0 {
			visit(i)
		}
	}
}

// predicated compiles the VP intrinsics that touch no memory.
func (c *compiler) predicated(call *intrinsicCall) bool {
	name, ok := strings.CutPrefix(call.name, "vp.")
	args, n := call.args, len(call.args)
	if !ok || n < 3 {
		return false
	}
	active := predicate{args[n-2], args[n-1]}
	if operation, ok := strings.CutPrefix(name, "reduce."); ok {
		return call.fits(".Vmi") && c.reduction(call, operation, 1, active)
	}
	switch {
	case name == "cttz.elts" && call.fits("Vimi"):
		c.firstSetLane(call, active)
		return true
	case !call.Type.IsVector():
		return false
	case (name == "select" || name == "merge") && call.fits("mVVi"):
		c.predicatedSelect(call, name == "merge")
		return true
	case name == "splice" && call.fits("VVimii"):
		c.predicatedSplice(call)
		return true
	case !call.fits(strings.Repeat(".", n-2) + "mi"):
		return false
	}
	lane := c.predicatedLane(call, name)
	if lane == nil {
		return false
	}
	dst, mask := call.dst, active.mask
	c.closure(call.Value, func(m *machine, r []Lane) {
		fill(dst.of(r), m.poisonLane())
		for i, n := 0, m.length(active, r, dst.lanes); i < n && !m.halted; i++ {
			bit := mask.word(r, i)
			if bit.state != 0 && strings.Contains("udiv sdiv urem srem", name) {
				m.demand(bit, "a poison or undef mask lane")
			}
			if bit.Bits != 0 {
				lane(m, r, i, n)
			}
			blur(dst.lane(r, i), dst.shape, bit)
		}
	})
	return true
}

// predicatedLane returns what computes lane i of n, or nil.
func (c *compiler) predicatedLane(call *intrinsicCall, name string) func(m *machine, r []Lane, i, n int) {
	dst, first := call.dst, call.args[0]
	how, ok := c.recipeFor(name, call.values)
	switch name {
	case "splat":
		return func(_ *machine, r []Lane, i, _ int) { copy(dst.lane(r, i), first.of(r)) }
	case "reverse":
		return func(_ *machine, r []Lane, i, n int) { copy(dst.lane(r, i), first.lane(r, n-1-i)) }
	case "trunc":
		how, ok = recipe{op: ir.Trunc, operands: 1}, true
	case "roundtozero":
		how, ok = recipes["trunc"]
	case "icmp", "fcmp":
		how, ok = comparisonRecipe(name, call.values[2])
	}
	if !ok {
		return nil
	}
	k, ok := c.kernel(call.Value, how, call.Type, call.values[:how.operands])
	if !ok {
		return nil
	}
	in := inputs{zeroOperand, zeroOperand, zeroOperand}
	copy(in[:], call.args[:how.operands])
	return func(m *machine, r []Lane, i, _ int) { m.applyLane(&k, dst.lane(r, i), &in, r, i) }
}

// comparisonRecipe reads the predicate of vp.icmp or vp.fcmp, which is a metadata string.
func comparisonRecipe(name string, arg *ir.Value) (recipe, bool) {
	op, first, last := ir.ICmp, ir.EQ, ir.SLE
	if name == "fcmp" {
		op, first, last = ir.FCmp, ir.FFalse, ir.FTrue
	}
	for pred := first; pred <= last; pred++ {
		if metadataString(arg) == pred.String() {
			return recipe{op: op, pred: pred, operands: 2}, true
		}
	}
	return recipe{}, false
}

func (c *compiler) predicatedSelect(call *intrinsicCall, merges bool) {
	dst, args := call.dst, call.args
	c.closure(call.Value, func(m *machine, r []Lane) {
		n := m.length(predicate{length: args[3]}, r, dst.lanes)
		for i := range dst.n {
			switch {
			case i/dst.words < n:
				r[dst.at+i] = choose(args[0].word(r, i/dst.words), r[args[1].at+i], r[args[2].at+i], lowBits(dst.wordBits(i)))
			case merges:
				r[dst.at+i] = r[args[2].at+i]
			default:
				r[dst.at+i] = m.poisonLane()
			}
		}
	})
	c.fastMath(call.Value, dst)
}

func (c *compiler) predicatedSplice(call *intrinsicCall) {
	dst, args, offset := call.dst, call.args, int(immediate(call.values[2]))
	c.closure(call.Value, func(m *machine, r []Lane) {
		n, start := m.length(predicate{length: args[4]}, r, dst.lanes), offset
		if start < 0 {
			start += n
		}
		fill(dst.of(r), m.poisonLane())
		if start < 0 || start >= n {
			return
		}
		m.eachActive(predicate{args[3], args[5]}, r, dst.lanes, func(i int) {
			if start+i < n {
				copy(dst.lane(r, i), args[0].lane(r, start+i))
			} else {
				copy(dst.lane(r, i), args[1].lane(r, start+i-n))
			}
		})
	})
}
