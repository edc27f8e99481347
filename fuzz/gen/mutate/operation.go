package mutate

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

var (
	commonOps  = []ir.Op{ir.Add, ir.Add, ir.Sub, ir.Mul, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor}
	divisions  = []ir.Op{ir.UDiv, ir.SDiv, ir.URem, ir.SRem}
	floatOps   = []ir.Op{ir.FAdd, ir.FSub, ir.FMul, ir.FDiv}
	siblingOps = [][]ir.Op{
		{ir.Add, ir.Sub}, {ir.Mul, ir.Shl}, {ir.Shl, ir.LShr, ir.AShr}, {ir.And, ir.Or, ir.Xor}, divisions,
		append(floatOps[:4:4], ir.FRem), {ir.ZExt, ir.SExt}, {ir.FPToUI, ir.FPToSI}, {ir.UIToFP, ir.SIToFP},
	}
)

// The intrinsics in a row have one signature.
var (
	integerPairs = strings.Fields("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat")
	floatPairs   = strings.Fields("minnum maxnum minimum maximum copysign")
	elementwise  = [][]string{
		integerPairs, floatPairs,
		strings.Fields("sshl.sat ushl.sat"),
		strings.Fields("ctpop bitreverse bswap"),
		strings.Fields("abs ctlz cttz"),
		strings.Fields("fshl fshr"),
		strings.Fields("scmp ucmp"),
		strings.Fields(`sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow
			umul.with.overflow`),
		strings.Fields("fabs sqrt floor ceil trunc rint round roundeven"),
		strings.Fields("minimumnum maximumnum"),
		strings.Fields("fma fmuladd"),
		strings.Fields("fptosi.sat fptoui.sat"),
		{"is.fpclass"}, {"ldexp"}, {"frexp"}, {"pow"}, {"powi"}, {"canonicalize"},
	}
	siblingIntrinsics = append(slices.Clone(elementwise),
		strings.Fields("memcpy memmove"),
		strings.Fields(`vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor
			vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin`),
		strings.Fields("vector.reduce.fmax vector.reduce.fmin"),
		strings.Fields("vector.reduce.fadd vector.reduce.fmul"),
		strings.Fields("vp.add vp.sub vp.mul vp.and vp.or vp.xor vp.shl vp.lshr vp.ashr"),
	)
)

// siblingRoutines are functions of the C library. Those in a row have one signature.
var siblingRoutines = [][]string{
	{"memchr", "memrchr"}, {"strchr", "strrchr"}, {"memcmp", "bcmp", "strncmp"}, {"strspn", "strcspn"},
	{"strstr", "strpbrk"}, {"strcpy", "stpcpy", "strcat"}, {"strncpy", "stpncpy", "strncat"}, {"strtol", "strtoul"},
	{"fmin", "fmax", "fmod", "fdim", "copysign"}, {"fminf", "fmaxf", "fmodf", "fdimf", "copysignf"},
}

// rowOf returns the first row that holds x, or nil.
func rowOf[T comparable](rows [][]T, x T) []T {
	if i := slices.IndexFunc(rows, func(row []T) bool { return slices.Contains(row, x) }); i >= 0 {
		return rows[i]
	}
	return nil
}

func isElementwise(intrinsic string) bool {
	return intrinsic != "" && rowOf(elementwise, intrinsic) != nil
}

// changeOperation gives v another opcode or intrinsic, and at times all that are like it: a reduction or a row of
// lanes is only recognised while its operations agree.
func (m *mutator) changeOperation(v *ir.Value) bool {
	op, name := m.otherOperation(v)
	if op == ir.Invalid || op == v.Op && name == v.Intrinsic() {
		return false
	}
	alike := []*ir.Value{v}
	if m.r.Chance(15) {
		alike = slices.DeleteFunc(slices.Clone(m.sites), func(other *ir.Value) bool {
			return other.Op != v.Op || other.Type != v.Type || other.Callee() != v.Callee()
		})
	}
	for _, each := range alike {
		m.become(each, op, name)
	}
	return true
}

func (m *mutator) otherOperation(v *ir.Value) (op ir.Op, intrinsic string) {
	name, r := v.Intrinsic(), m.r
	integer := v.Op >= ir.Add && v.Op <= ir.Xor || slices.Contains(integerPairs, name)
	float := v.Op >= ir.FAdd && v.Op <= ir.FRem || slices.Contains(floatPairs, name)
	switch {
	case v.Op == ir.Invoke || v.Flags.Has(ir.MustTail):
		return ir.Invalid, ""
	case (v.Op == ir.And || v.Op == ir.Or) && v.Type.Scalar() == ir.I1 && r.Chance(40):
		return ir.Select, ""
	case v.Op == ir.Select && v.Type == v.Args[0].Type:
		return gen.Pick(r, ir.And, ir.Or), ""
	case name != "" && (!integer && !float || r.Chance(75)):
		if row := rowOf(siblingIntrinsics, name); row != nil {
			if intrinsic = gen.Pick(r, row...); intrinsic != "bswap" || v.Type.Scalar().Bits%16 == 0 {
				return ir.Call, intrinsic
			}
		}
	case integer && r.Chance(8):
		return ir.Call, gen.Pick(r, integerPairs...)
	case float && r.Chance(15):
		return ir.Call, gen.Pick(r, floatPairs...)
	case integer && r.Chance(12):
		op = gen.Pick(r, divisions...)
	case integer && (name != "" || r.Chance(70)):
		op = gen.Pick(r, commonOps...)
	case float && name != "":
		op = gen.Pick(r, floatOps...)
	case rowOf(siblingOps, v.Op) != nil:
		op = gen.Pick(r, rowOf(siblingOps, v.Op)...)
	}
	if !m.computes(op, v.Type) {
		return ir.Invalid, ""
	}
	return op, ""
}

// become replaces v by another operation on the same operands.
func (m *mutator) become(v *ir.Value, op ir.Op, intrinsic string) {
	b, args := ir.Before(v), slices.Clone(v.Args)
	var with *ir.Value
	switch {
	case v.Op == ir.Call && op == ir.Call:
		old := v.Callee()
		name := "llvm." + intrinsic + strings.TrimPrefix(old.Name, "llvm."+v.Intrinsic())
		v.SetArg(len(args)-1, old.Module.Declare(name, old.ValueType).Ref)
		return
	case op == ir.Call:
		with = b.Intrinsic(intrinsic, []*ir.Type{v.Type}, v.Type, args...)
	case op == ir.Select && v.Op == ir.And:
		with = b.Select(args[0], args[1], ir.Const(v.Type, 0))
	case op == ir.Select:
		with = b.Select(args[0], ir.Const(v.Type, 1), args[1])
	case v.Op == ir.Select && args[1].IsConstant():
		with = b.Binary(op, args[0], args[2])
	default:
		with = b.Emit(op, v.Type, args[:min(2, len(args))]...)
		if n, ok := with.Args[len(with.Args)-1].SplatInt(); ok && op.IsShift() {
			with.SetArg(1, ir.Const(v.Type, int64(n.Uint64()%uint64(n.Width()))))
		}
	}
	if with.Flags = v.Flags & allowedFlags(with); m.r.Chance(20) {
		with.Flags = m.someFlags(with)
	}
	v.ReplaceAllUses(with.Named(v.Name))
	v.Erase()
}

func (m *mutator) predicate(op ir.Op) ir.Pred {
	if op == ir.FCmp {
		return ir.Pred(m.r.Between(int(ir.FFalse), int(ir.FTrue)))
	}
	return ir.Pred(m.r.Between(int(ir.EQ), int(ir.SLE)))
}

func (m *mutator) changePredicate(v *ir.Value) bool {
	if v.Op != ir.ICmp && v.Op != ir.FCmp {
		return false
	}
	for old := v.Pred; v.Pred == old; {
		v.Pred = m.predicate(v.Op)
	}
	return true
}

func (m *mutator) swapOperands(v *ir.Value) bool {
	if len(v.Args) < 2 || v.Op == ir.Phi {
		return false
	}
	order := m.r.Perm(len(v.Args))
	for n, i := range order {
		for _, j := range order[:n] {
			x, y := v.Args[i], v.Args[j]
			if x.Type != y.Type || ir.Same(x, y) || !isOpen(v, i) || !isOpen(v, j) {
				continue
			}
			v.SetArg(i, y)
			v.SetArg(j, x)
			if (v.Op == ir.ICmp || v.Op == ir.FCmp) && m.r.Chance(50) {
				v.Pred = v.Pred.Swapped()
			}
			return true
		}
	}
	return false
}
