package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// role says what a value may decide. A value without one is data, and anything will do for it.
type role uint8

const (
	indexRole role = 1 << iota // an offset or a length
	boundRole                  // it is compared for a branch
	shiftAmountRole
	divisorRole
	addressRole // an integer that becomes a pointer
	pairedRole  // a pointer that is compared with another, or subtracted from it
)

// survey is what the choice of inputs needs to know about a function.
type survey struct {
	roles     []role   // by value ID
	constants []uint64 // sign-extended
	floats    []float64
	hash      uint64 // of the content; names do not count
	size      int
	scaled    bool // vscale matters
	open      bool // something besides the arguments may decide what it does
	supplies  bool // it loads values that a pattern of bytes would not suit
	layout    *ir.Layout
}

func (c *code) surveyed(layout *ir.Layout) *survey {
	if c.survey == nil {
		c.survey = newSurvey(c.function, layout)
	}
	return c.survey
}

func newSurvey(f *ir.Func, layout *ir.Layout) *survey {
	s := &survey{roles: make([]role, f.NumValues()), scaled: usesVScale(f), layout: layout}
	for _, param := range f.Params {
		s.absorb(uint64(param.Type.Scalar().Bits))
	}
	for v := range f.Instrs() {
		s.size++
		s.absorb(uint64(v.Op) | uint64(v.Pred)<<8 | uint64(v.Flags)<<16 | uint64(v.Type.Scalar().Bits)<<40)
		for _, arg := range v.Args {
			s.collect(arg)
		}
		s.markOperands(v)
		s.collectBounds(retAttrs(v))
	}
	s.collectBounds(f.RetAttrs)
	for v := range f.Instrs() {
		if v.Op == ir.Load && hiddenValue(v) == nil || v.Op.IsCall() || v.Op == ir.AtomicRMW || v.Op == ir.CmpXchg {
			t := v.Type.Scalar()
			s.open = s.open || v.Intrinsic() == "" || slices.ContainsFunc(v.CallArgs(), func(arg *ir.Value) bool {
				return arg.Type.Scalar().IsPointer()
			})
			s.supplies = s.supplies || s.roles[v.ID] != 0 || t.IsPointer() || t.IsAggregate() || t.Bits%8 != 0 ||
				v.Op.IsCall() && v.Intrinsic() == "" || len(v.Meta) > 0
		}
	}
	return s
}

func (s *survey) absorb(x uint64) { s.hash = mix(s.hash + x + 1) }

func (s *survey) collect(v *ir.Value) {
	const enough = 64
	switch v.Op {
	case ir.ConstInt:
		x := v.Int.Uint64()
		if width := v.Int.Width(); width <= 64 {
			x = uint64(signExtend(x, width))
		}
		s.absorb(x)
		if v.Int.Width() > 1 && len(s.constants) < enough && !slices.Contains(s.constants, x) {
			s.constants = append(s.constants, x)
		}
	case ir.ConstFloat:
		if f := formats[v.Type]; f != nil && len(s.floats) < enough {
			s.floats = append(s.floats, f.decode(v.Int.Uint64()))
		}
	case ir.Splat, ir.Aggregate:
		for _, member := range v.Args[:min(len(v.Args), 4)] {
			s.collect(member)
		}
	}
}

func (s *survey) collectBounds(attrs ir.Attrs) {
	if attr, ok := attrs.Get("range"); ok {
		for _, n := range numbersIn(attr.Value)[1:] { // the first is the width
			s.constants = append(s.constants, uint64(n))
		}
	}
}

func (s *survey) markOperands(v *ir.Value) {
	// A pattern of bytes is hardly ever a small number, and least of all a small negative one.
	if (v.Op == ir.Shl || v.Op == ir.Trunc) && v.Flags&ir.PoisonFlags != 0 && v.Args[0].Op == ir.Load {
		s.mark(v.Args[0], boundRole)
	}
	switch v.Op {
	case ir.GEP:
		s.markAll(v.Args[1:], indexRole)
	case ir.Alloca:
		s.markAll(v.Args, indexRole)
	case ir.IntToPtr:
		s.markAddress(v.Args[0])
	case ir.PtrToInt:
		if slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return use.User.Op == ir.Sub }) {
			s.mark(v.Args[0], pairedRole)
		}
	case ir.CondBr, ir.Switch:
		s.mark(v.Args[0], boundRole)
	case ir.ICmp:
		if v.Args[0].Type.IsPointer() && !v.Args[1].IsConstant() {
			s.markAll(v.Args, pairedRole)
		}
	case ir.Shl, ir.LShr, ir.AShr:
		s.mark(v.Args[1], shiftAmountRole)
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		s.mark(v.Args[1], divisorRole)
	case ir.ExtractElement, ir.InsertElement:
		s.mark(v.Args[len(v.Args)-1], indexRole)
	case ir.Store:
		if v.Args[1].Op == ir.Alloca && v.Flags&ir.Volatile == 0 { // as unoptimised code keeps its variables
			s.mark(v.Args[0], boundRole)
		}
	case ir.Call, ir.Invoke:
		s.markArguments(v)
	}
}

func (s *survey) markArguments(v *ir.Value) {
	args := v.CallArgs()
	switch name := v.Intrinsic(); {
	case len(args) == 0:
	case name == "" || name == "assume" || name == "get.active.lane.mask":
		s.markAll(args, boundRole)
	case strings.HasPrefix(name, "mem") && len(args) > 2:
		s.mark(args[2], indexRole)
	case strings.HasPrefix(name, "arm.mve.v") && strings.Contains(name, ".base"):
		s.markAddress(args[0])
	case strings.HasPrefix(name, "arm.mve.v"):
		s.markAll(args[:min(len(args), 2)], indexRole)
	case strings.Contains(name, "vp."):
		for _, arg := range args {
			if arg.Type.IsInt() {
				s.mark(arg, indexRole)
			}
		}
	}
}

func (s *survey) markAll(values []*ir.Value, r role) {
	for _, v := range values {
		s.mark(v, r)
	}
}

// mark gives a role to a value and to all that it is computed from.
func (s *survey) mark(v *ir.Value, r role) {
	for work := []*ir.Value{v}; len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		if v.IsConstant() || s.roles[v.ID]&r == r || (r == pairedRole) != v.Type.Scalar().IsPointer() {
			continue
		}
		s.roles[v.ID] |= r
		switch hidden := hiddenValue(v); {
		case hidden != nil:
			work = append(work, hidden)
		case v.Op == ir.Load || v.Op.IsCall() && recipes[v.Intrinsic()].op == 0 || isBounded(v):
		case v.Op == ir.Select:
			work = append(work, v.Args[1:]...)
		default:
			work = append(work, v.Args...)
		}
	}
}

// isBounded reports whether a value is small whatever its operands are.
func isBounded(v *ir.Value) bool {
	const small = 1 << 10
	if v.Op != ir.And && v.Op != ir.URem && v.Intrinsic() != "umin" {
		return false
	}
	limit, ok := v.Args[1].SplatInt()
	return ok && limit.ActiveBits() <= 64 && limit.Uint64() <= small
}

// markAddress finds the term of a sum that must be an address. If it has none from a pointer, that is the first
// which comes from outside; the others are offsets.
func (s *survey) markAddress(v *ir.Value) {
	s.mark(v, indexRole)
	seen := map[*ir.Value]bool{}
	var bases func(v *ir.Value) (found []*ir.Value, hasPointer bool)
	bases = func(v *ir.Value) (found []*ir.Value, hasPointer bool) {
		if seen[v] || v.Op == ir.PtrToInt || len(seen) > 200 {
			return nil, v.Op != ir.Param
		}
		seen[v] = !v.IsConstant()
		if hidden := hiddenValue(v); hidden != nil {
			return bases(hidden)
		}
		switch v.Op {
		case ir.Param, ir.Load:
			if v.Type.Scalar().Bits == s.layout.PointerBits(0) {
				return []*ir.Value{v}, false
			}
		case ir.Add, ir.Or:
			left, inLeft := bases(v.Args[0])
			right, inRight := bases(v.Args[1])
			if inLeft || inRight {
				return nil, true
			} else if left != nil {
				return left, false
			}
			return right, false
		case ir.Sub, ir.Freeze, ir.ShuffleVector:
			return bases(v.Args[0])
		case ir.Phi, ir.Select, ir.InsertElement:
			for _, arg := range v.Args {
				more, pointer := bases(arg)
				found, hasPointer = append(found, more...), hasPointer || pointer
			}
		}
		return found, hasPointer && found == nil
	}
	found, _ := bases(v)
	for _, base := range found {
		s.roles[base.ID] |= addressRole
	}
}
