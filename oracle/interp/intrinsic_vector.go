package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// vectorizerIntrinsic compiles what the loop vectorizer forms for idioms: partial sums, searches, histograms and
// alias masks.
func (c *compiler) vectorizerIntrinsic(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	if operation, ok := strings.CutPrefix(call.name, "vector.partial.reduce."); ok {
		return c.partialReduction(call, operation)
	}
	if operation, ok := strings.CutPrefix(call.name, "vector.histogram."); ok {
		return call.fits("Pim") && c.histogram(call, operation)
	}
	switch name := call.name; {
	case name == "vector.extract.last.active" && call.fits("Vm.") && call.values[0].Type.Elem == v.Type:
		c.closure(v, func(m *machine, r []Lane) {
			copy(dst.of(r), args[2].of(r))
			for i := range args[0].lanes {
				if args[1].word(r, i).Bits != 0 {
					copy(dst.of(r), args[0].lane(r, i))
				}
			}
			doubt(dst.of(r), dst.shape, args[1].of(r))
		})
	case name == "vector.match" && call.fits("I.m") && call.values[1].Type.Elem == call.values[0].Type.Elem:
		c.closure(v, func(_ *machine, r []Lane) {
			for i := range dst.lanes {
				sought, active := args[0].word(r, i), args[2].word(r, i)
				matches := slices.ContainsFunc(args[1].of(r), func(each Lane) bool { return each.Bits == sought.Bits })
				r[dst.at+i] = Lane{Bits: boolBit(matches) & active.Bits}
				doubt(dst.lane(r, i), dst.shape, append([]Lane{sought, active}, args[1].of(r)...))
			}
		})
	case strings.HasPrefix(name, "loop.dependence.") && call.fits("ppi") && v.Type.IsVector():
		c.dependenceMask(call, name == "loop.dependence.raw.mask")
	default:
		return false
	}
	return true
}

// doubt is blur for operands whose poison the LangRef does not say to spread.
func doubt(result []Lane, s shape, operands []Lane) {
	for _, each := range operands {
		if each.state != 0 {
			blur(result, s, Lane{Free: 1, state: chosen})
			return
		}
	}
}

// partialReduction adds the lanes of a long vector to those of a short one. Which goes where is not specified, so the
// lanes are free, unless nothing but their sum can ever be seen.
func (c *compiler) partialReduction(call *intrinsicCall, operation string) bool {
	v, dst, args := call.Value, call.dst, call.args
	if operation != "add" && operation != "fadd" || len(args) != 2 || !v.Type.IsVector() ||
		call.values[0].Type != v.Type || call.values[1].Type.Elem != v.Type.Elem {
		return false
	}
	k, ok := c.kernel(v, recipes[operation], v.Type, call.values)
	summed := operation == "add" && onlySumIsSeen(v, map[*ir.Value]bool{})
	c.cost += int32(args[1].n)
	c.closure(v, func(m *machine, r []Lane) {
		copy(dst.of(r), args[0].of(r))
		for i := 0; i < args[1].lanes && ok; i++ {
			sum := dst.element(i % dst.lanes)
			m.applyLane(&k, sum.of(r), &inputs{sum, args[1].element(i), zeroOperand}, r, 0)
		}
		if !summed {
			doubt(dst.of(r), dst.shape, dst.of(r))
			loosen(dst.of(r), dst.shape)
		}
	})
	return ok
}

// element returns the place of lane i.
func (o *operand) element(i int) operand { return operand{o.at + i*o.words, o.words, o.scalar()} }

// onlySumIsSeen reports whether every use of a vector ends in the sum of its lanes.
func onlySumIsSeen(v *ir.Value, seen map[*ir.Value]bool) bool {
	if seen[v] {
		return true
	}
	seen[v] = true
	return addsExtractedLanes(v) || !slices.ContainsFunc(v.Uses(), func(use ir.Use) bool {
		user, name := use.User, strings.TrimPrefix(use.User.Intrinsic(), "experimental.")
		keepsSum := user.Op == ir.Phi || (user.Op == ir.Add || user.Op == ir.Sub) && user.Flags == 0 ||
			user.Op == ir.Select && !user.Args[0].Type.IsVector() || name == "vector.partial.reduce.add"
		return name != "vector.reduce.add" && (!keepsSum || !onlySumIsSeen(user, seen))
	})
}

// addsExtractedLanes reports whether the uses of a vector extract each lane once, into one tree of additions.
func addsExtractedLanes(v *ir.Value) bool {
	lanes, roots := map[int64]bool{}, map[*ir.Value]bool{}
	for _, use := range v.Uses() {
		root := use.User
		if root.Op != ir.ExtractElement || root.Args[1].Op != ir.ConstInt {
			return false
		}
		lanes[immediate(root.Args[1])] = true
		for root.HasOneUse() && root.Uses()[0].User.Op == ir.Add && root.Uses()[0].User.Flags == 0 &&
			root.Block == root.Uses()[0].User.Block && root.Precedes(root.Uses()[0].User) {
			root = root.Uses()[0].User
		}
		roots[root] = true
	}
	return !v.Type.Scalable && len(v.Uses()) == v.Type.Len && len(lanes) == v.Type.Len && len(roots) == 1
}

func (c *compiler) histogram(call *intrinsicCall, operation string) bool {
	how, args, t := recipes[operation], call.args, call.values[1].Type
	if how.operands != 2 || t.Bits%8 != 0 {
		return false
	}
	k, _ := c.kernel(call.Value, how, t, call.values[1:2])
	c.cost += int32(args[0].n)
	c.closure(call.Value, func(m *machine, r []Lane) {
		m.eachActive(predicate{mask: args[2]}, r, args[0].lanes, func(i int) {
			var cell [1]Lane
			m.load(cell[:], args[1].shape, args[0].word(r, i), c.layout.Align(t))
			cell[0] = m.apply(&k, cell[0], r[args[1].at], Lane{})
			m.store(args[0].word(r, i), 1, cell[:], args[1].shape)
		})
	})
	return true
}

// dependenceMask says which lanes of an access at the second pointer are clear of those at the first.
func (c *compiler) dependenceMask(call *intrinsicCall, readAfterWrite bool) {
	dst, args, size := call.dst, call.args, immediate(call.values[2])
	c.closure(call.Value, func(_ *machine, r []Lane) {
		a, b := r[args[0].at], r[args[1].at]
		distance := signExtend(b.Bits-a.Bits, args[0].bits)
		if readAfterWrite {
			distance = max(distance, -distance)
		}
		for i := range dst.lanes {
			r[dst.at+i] = Lane{Bits: boolBit(distance <= 0 || size*int64(i) < distance)}
		}
		if a.state != floating || b.state != floating || a.object != b.object {
			doubt(dst.of(r), dst.shape, []Lane{a, b})
		}
		if size > 0 && distance%size != 0 && distance > 0 && distance < size*int64(dst.lanes) {
			loosen(dst.of(r), dst.shape) // releases and targets round a partial overlap differently
		}
	})
}

// matrixIntrinsic compiles the operations on column-major matrices.
func (c *compiler) matrixIntrinsic(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	size := func(fromEnd int) int { return int(immediate(call.values[len(args)-fromEnd])) }
	switch call.name {
	case "matrix.transpose":
		if !call.fits("Vii") || size(2)*size(1) != dst.lanes {
			return false
		}
		c.permute(v, dst, func(i int) (operand, int) { return args[0], i%size(1)*size(2) + i/size(1) })
		return true
	case "matrix.multiply":
		return call.fits("..iii") && c.matrixProduct(call, size(3), size(2), size(1))
	case "matrix.column.major.load":
		return call.fits("piiii") && c.matrixAccess(call, 0, size(2), size(1))
	case "matrix.column.major.store":
		return call.fits("Vpiiii") && c.matrixAccess(call, 1, size(2), size(1))
	}
	return false
}

func (c *compiler) matrixProduct(call *intrinsicCall, rows, inner, columns int) bool {
	v, dst, a, b := call.Value, call.dst, call.args[0], call.args[1]
	times, plus := recipes["mul"], recipes["add"]
	if v.Type.Scalar().IsFloat() {
		times, plus = recipes["fmul"], recipes["fadd"]
	}
	if a.lanes != rows*inner || b.lanes != inner*columns || dst.lanes != rows*columns ||
		call.values[0].Type.Elem != v.Type.Elem || call.values[1].Type.Elem != v.Type.Elem {
		return false
	}
	multiply, ok := c.kernel(v, times, v.Type, call.values[:2])
	add, _ := c.kernel(v, plus, v.Type, call.values[:2])
	term := c.reserve(v.Type.Elem)
	c.cost += int32(dst.n * inner)
	c.closure(v, func(m *machine, r []Lane) {
		for i := 0; i < dst.lanes && ok; i++ {
			sum := dst.element(i)
			for k := range inner {
				factors := inputs{a.element(k*rows + i%rows), b.element(i/rows*inner + k), zeroOperand}
				if m.applyLane(&multiply, term.of(r), &factors, r, 0); k == 0 {
					copy(sum.of(r), term.of(r))
				} else {
					m.applyLane(&add, sum.of(r), &inputs{sum, term, zeroOperand}, r, 0)
				}
			}
		}
	})
	return ok
}

// matrixAccess compiles a load, or a store if the pointer is not the first argument.
func (c *compiler) matrixAccess(call *intrinsicCall, pointerAt, rows, columns int) bool {
	data, t, args := call.dst, call.Type, call.args[pointerAt:]
	if pointerAt > 0 {
		data, t = call.args[0], call.values[0].Type
	}
	if data.lanes != rows*columns || !t.IsVector() || c.allocSize(t.Elem)*8 != uint64(data.bits) ||
		immediate(call.values[pointerAt+2]) != 0 {
		return false
	}
	align := call.alignment(pointerAt, c.layout.Align(t.Elem))
	c.cost += int32(data.n)
	c.closure(call.Value, func(m *machine, r []Lane) {
		p, stride := r[args[0].at], r[args[1].at]
		if m.demand(stride, "a poison or undef stride") && (stride.Bits < uint64(rows) || stride.Bits >= 1<<31) {
			m.undefined("a matrix's stride is less than its rows, or vast")
		}
		for i := 0; i < data.lanes && !m.halted; i++ {
			at, each := past(p, (uint64(i/rows)*stride.Bits+uint64(i%rows))*data.laneBytes()), uint64(1)
			if i == 0 {
				each = align
			}
			if pointerAt > 0 {
				m.store(at, each, data.lane(r, i), data.scalar())
			} else {
				m.load(data.lane(r, i), data.scalar(), at, each)
			}
		}
	})
	return true
}
