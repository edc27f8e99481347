package armdiff

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const (
	causeShiftReplaced = "shift of an address offset replaced by a multiplier's"
	causeSplitLost     = "multiplier loses its trailing zeros beside a scaled field"
	causePackSign      = "PKHTB drops the sign copies of an arithmetic shift"
	causeSharedSplit   = "multiplier split for one user of a shared complement or negation"
	causeWideShift     = "64-bit shift loses a half when its amount folds to zero"
)

// hazards names the faults of LLVM's selector that package arm steers around.
var hazards = [...]struct{ rule, cause string }{
	{"hazard-address-shift-replaced", causeShiftReplaced},
	{"hazard-mul-split-lost", causeSplitLost},
	{"hazard-pack-sign", causePackSign},
	{"hazard-mul-split-shared", causeSharedSplit},
	{"hazard-wide-shift-by-zero", causeWideShift},
}

func hazardOf(r *verdict.Result) string {
	for _, h := range hazards {
		if r.Rules.Of(h.rule).Fired > 0 {
			return h.cause
		}
	}
	return ""
}

// suspect is a function whose machine code a run has contradicted.
type suspect struct {
	f        *ir.Func
	selected *arm.Function // nil if Go has no answer
	thumb    bool
}

// unfixed stands for the last release of a fault that every release since its first has.
const unfixed = 1 << 30

// faults are the known ones that Go's selector does not meet: they lie in another pass, need one to run first, or are
// only in older releases. Each is told by the kind of instruction that it needs. They name wrong code, and never make
// an accusation.
var faults = [...]struct {
	cause       string
	first, last int
	needs       func(s suspect, v *ir.Value) bool
}{
	{"shift pair taken for a swap of the low bytes", 13, 14, joinsByteShifts},
	{"funnel shift of an odd width reads junk above its amount", 13, 14, isOddFunnel},
	{"signed two-bit multiply by -2 taken for a doubling", 13, 14, isTwoBitProduct},
	{"rotations of an odd width merged by a wrong amount", 13, 15, isOddRotationPair},
	{"narrow wrapping sum compared with a wrongly extended constant", 14, 14, comparesNarrowSum},
	{"unaligned volatile doubleword accessed with LDRD or STRD", 13, 16, isUnalignedDoubleword},
	{"stores merged although a cast changes one of the pieces", 13, 18, storesCastPiece},
	{"load moved past a pre-indexed halfword store", 13, 19, isIndexedHalfwordStore},
	{"unsigned difference taken for the absolute value of a signed one", 20, unfixed, selectsDifference},
	{"indexed access adds a hoisted constant that it should subtract", 13, unfixed, subtractsNegativeOffset},
	{"block transfer overwrites a base register that a later one needs", 13, unfixed, endsManyFloatLoads},
	{causeShiftReplaced, 13, unfixed, usesShiftedProduct},
	{causeSplitLost, 13, unfixed, addsProductAndField},
	{causePackSign, 13, unfixed, packsSignedShift},
	{causeSharedSplit, 13, unfixed, sharesNegatedProduct},
	{causeWideShift, 13, unfixed, shiftsByCancellingHalves},
}

// name gives wrong code the cause of the known fault that explains it, or else a shape that varies little.
func name(wrong *verdict.Outcome, s suspect, major int, r *verdict.Result) {
	if cause := causeOfWrongCode(s, major, r); cause != "" {
		wrong.Cause, wrong.Shape = cause, ""
	} else {
		wrong.Shape = steadyShape(wrong.Shape)
	}
}

// kin maps operations to the one that stands for them in a shape. One fault keeps different casts and different
// members of a family from one reduced case to the next.
var kin = map[string]string{
	"zext": "", "sext": "", "trunc": "", "ptrtoint": "", "inttoptr": "", "alloca": "", "phi": "", "extractvalue": "",
	"ashr": "lshr", "fshl": "fshr", "fsub": "fadd", "fmul": "fadd", "smin": "smax", "umin": "umax",
}

// steadyShape is never empty, since that would say that the cause is specific.
func steadyShape(shape string) string {
	var names []string
	for op := range strings.FieldsSeq(shape) {
		if standIn, ok := kin[op]; !ok {
			names = append(names, op)
		} else if standIn != "" {
			names = append(names, standIn)
		}
	}
	if len(names) == 0 {
		return "moves"
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

// causeOfWrongCode returns the known fault that explains a suspect, or "".
func causeOfWrongCode(s suspect, major int, r *verdict.Result) string {
	if cause := hazardOf(r); cause != "" {
		return cause
	}
	for _, fault := range faults {
		if major < fault.first || major > fault.last {
			continue
		}
		for v := range s.f.Instrs() {
			if fault.needs(s, v) {
				return fault.cause
			}
		}
	}
	return ""
}

func isConst(v *ir.Value) bool { return v.Op == ir.ConstInt }

func isCast(v *ir.Value) bool { return v.Op == ir.Trunc || v.Op == ir.ZExt || v.Op == ir.SExt }

func isRightShift(v *ir.Value) bool { return v.Op == ir.LShr || v.Op == ir.AShr }

func joinsByteShifts(_ suspect, v *ir.Value) bool {
	if v.Op != ir.Or && v.Op != ir.Add && v.Op != ir.Xor {
		return false
	}
	var left, right bool
	for _, side := range v.Args {
		for side.Op == ir.And || isCast(side) {
			side = side.Args[0]
		}
		if (side.Op == ir.Shl || isRightShift(side)) && isConst(side.Args[1]) && side.Args[1].Int.Uint64() == 8 {
			left, right = left || side.Op == ir.Shl, right || isRightShift(side)
		}
	}
	return left && right
}

// oddFunnel matches a funnel shift or rotation whose width is no power of two.
func oddFunnel(v *ir.Value) bool {
	return (v.Intrinsic() == "fshl" || v.Intrinsic() == "fshr") && bits.OnesCount(uint(v.Type.Bits)) > 1
}

func isOddFunnel(_ suspect, v *ir.Value) bool { return oddFunnel(v) && !isConst(v.Args[2]) }

func isOddRotationPair(_ suspect, v *ir.Value) bool {
	rotates := func(v *ir.Value) bool { return oddFunnel(v) && v.Args[0] == v.Args[1] && isConst(v.Args[2]) }
	return rotates(v) && rotates(v.Args[0])
}

func isTwoBitProduct(_ suspect, v *ir.Value) bool {
	return v.Intrinsic() == "smul.with.overflow" && v.Args[0].Type.Bits == 2
}

func comparesNarrowSum(_ suspect, v *ir.Value) bool {
	if v.Op != ir.ICmp || !v.Pred.IsUnsigned() || !v.Args[0].Type.IsInt() || v.Args[0].Type.Bits >= 32 {
		return false
	}
	sum := func(v *ir.Value) bool { return (v.Op == ir.Add || v.Op == ir.Sub) && isConst(v.Args[1]) }
	return slices.ContainsFunc(v.Args, isConst) && slices.ContainsFunc(v.Args, sum)
}

func isUnalignedDoubleword(_ suspect, v *ir.Value) bool {
	return (v.Op == ir.Load && v.Type == ir.I64 || v.Op == ir.Store && v.Args[0].Type == ir.I64) &&
		v.Flags.Has(ir.Volatile) && v.Align > 0 && v.Align < 4
}

// storesCastPiece matches a store of `cast(x) >> k` in which the cast has a part in the bits that are stored.
func storesCastPiece(_ suspect, v *ir.Value) bool {
	if v.Op != ir.Store || v.Args[0].Op != ir.Trunc {
		return false
	}
	piece, top := v.Args[0].Args[0], uint64(v.Args[0].Type.Bits)
	if isRightShift(piece) && isConst(piece.Args[1]) {
		piece, top = piece.Args[0], top+piece.Args[1].Int.Uint64()
	}
	for ; isCast(piece); piece = piece.Args[0] {
		if uint64(min(piece.Type.Bits, piece.Args[0].Type.Bits)) < top {
			return true
		}
	}
	return false
}

func isIndexedHalfwordStore(s suspect, v *ir.Value) bool {
	if v.Op != ir.Store || s.selected == nil {
		return false
	}
	return slices.ContainsFunc(s.selected.Blocks, func(b arm.Block) bool {
		return len(s.f.Blocks) > 1 && slices.ContainsFunc(b.Insts, func(in *arm.Inst) bool {
			return in.Opcode == "STRH_PRE" && in.Source == v
		})
	})
}

// subtractsNegativeOffset matches an address less a constant that fits an A32 offset and is dear enough to hoist.
func subtractsNegativeOffset(s suspect, v *ir.Value) bool {
	if s.thumb || v.Op != ir.Sub || v.Type != ir.I32 || !isConst(v.Args[1]) {
		return false
	}
	addresses := func(u ir.Use) bool { return u.User.Op == ir.IntToPtr || u.User.Op == ir.GEP }
	offset := v.Args[1].Int.Int64()
	return -4096 < offset && offset < -256 && (slices.ContainsFunc(v.Uses(), addresses) ||
		v.Args[0].Op == ir.PtrToInt || slices.ContainsFunc(v.Args[0].Uses(), addresses))
}

// endsManyFloatLoads matches the end of a block with enough loads for two VLDMs, which take three each.
func endsManyFloatLoads(_ suspect, v *ir.Value) bool {
	if !v.Op.IsTerminator() {
		return false
	}
	loads := 0
	for other := range v.Block.Instrs() {
		if other.Op == ir.Load && other.Type.IsFloat() {
			loads++
		}
	}
	return loads >= 6
}

// usesShiftedProduct matches an A32 access at a shifted product that reaches the selector as such only in the whole
// pipeline: llc moves it from another block, or hoists its constant, into which the shift then cannot merge.
func usesShiftedProduct(s suspect, v *ir.Value) bool {
	if s.thumb || v.Op != ir.Load && v.Op != ir.Store || v.Pointer().Op != ir.GEP {
		return false
	}
	index := v.Pointer().Args[len(v.Pointer().Args)-1]
	if !isRightShift(index) && index.Op != ir.Shl && index.Intrinsic() != "fshr" || !isEvenProduct(index.Args[0]) {
		return false
	}
	product := index.Args[0]
	factor := func(k *ir.Value) bool { return isConst(k) && ir.Same(k, product.Args[1]) }
	for other := range s.f.Instrs() {
		if index.Op == ir.Shl && other != product && slices.ContainsFunc(other.Args, factor) {
			return true
		}
	}
	return index.Block != v.Block
}

// sharesNegatedProduct matches the negation of a product by an even constant, compared for equality and used again.
func sharesNegatedProduct(_ suspect, v *ir.Value) bool {
	if v.Op != ir.Sub || v.Type != ir.I32 || !isConst(v.Args[0]) || !v.Args[0].Int.IsZero() || len(v.Uses()) < 2 {
		return false
	}
	equates := func(u ir.Use) bool { return u.User.Op == ir.ICmp && (u.User.Pred == ir.EQ || u.User.Pred == ir.NE) }
	return isEvenProduct(v.Args[1]) && slices.ContainsFunc(v.Uses(), equates)
}

func isEvenProduct(v *ir.Value) bool {
	return v.Op == ir.Mul && slices.ContainsFunc(v.Args, func(k *ir.Value) bool { return isConst(k) && !k.Int.Bit(0) })
}

// addsProductAndField matches the sum of a product by an even constant and a field that starts at bit 1 or 2.
func addsProductAndField(_ suspect, v *ir.Value) bool {
	scaled := func(v *ir.Value) bool {
		return v.Op == ir.And && v.Args[0].Op == ir.LShr && isConst(v.Args[1]) &&
			(v.Args[1].Int.TrailingZeros() == 1 || v.Args[1].Int.TrailingZeros() == 2)
	}
	return v.Op == ir.Add && slices.ContainsFunc(v.Args, isEvenProduct) && slices.ContainsFunc(v.Args, scaled)
}

// packsSignedShift matches the upper half of a word, joined with a signed shift by 16 or more.
func packsSignedShift(_ suspect, v *ir.Value) bool {
	upper := func(v *ir.Value) bool { return v.Op == ir.And && isConst(v.Args[1]) && v.Args[1].Int.Int64() == -1<<16 }
	lower := func(v *ir.Value) bool { return v.Op == ir.AShr && isConst(v.Args[1]) && v.Args[1].Int.Uint64() >= 16 }
	return v.Op == ir.Or && v.Type == ir.I32 && slices.ContainsFunc(v.Args, upper) && slices.ContainsFunc(v.Args, lower)
}

// shiftsByCancellingHalves matches a two-register shift by the difference of two extensions of one value.
func shiftsByCancellingHalves(_ suspect, v *ir.Value) bool {
	if v.Op != ir.Shl && !isRightShift(v) || !v.Type.IsInt() || v.Type.Bits <= 32 {
		return false
	}
	amount := v.Args[1]
	for isCast(amount) {
		amount = amount.Args[0]
	}
	return (amount.Op == ir.Sub || amount.Op == ir.Xor) && isCast(amount.Args[0]) && isCast(amount.Args[1]) &&
		amount.Args[0].Args[0] == amount.Args[1].Args[0]
}

// selectsDifference matches a choice between a - b and b - a by an unsigned compare.
func selectsDifference(_ suspect, v *ir.Value) bool {
	if v.Op != ir.Select || v.Args[0].Op != ir.ICmp || !v.Args[0].Pred.IsUnsigned() {
		return false
	}
	up, down := v.Args[1], v.Args[2]
	return up.Op == ir.Sub && down.Op == ir.Sub && ir.Same(up.Args[0], down.Args[1]) && ir.Same(up.Args[1], down.Args[0])
}
