package analysis

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// isArithmetic reports whether an intrinsic is an integer operation whose result is poison if an operand is.
func isArithmetic(intrinsic string) bool {
	switch intrinsic {
	case "abs", "smax", "smin", "umax", "umin", "ctpop", "ctlz", "cttz", "bswap", "bitreverse",
		"sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat":
		return true
	}
	return strings.HasSuffix(intrinsic, ".with.overflow")
}

// CheckedOp matches a call such as llvm.sadd.with.overflow, and returns Add, Sub or Mul.
func CheckedOp(v *ir.Value) (op ir.Op, signed, ok bool) {
	name, ok := strings.CutSuffix(v.Intrinsic(), ".with.overflow")
	if !ok || len(name) != len("sadd") {
		return ir.Invalid, false, false
	}
	return pick(name[1:] == "add", ir.Add, pick(name[1:] == "sub", ir.Sub, ir.Mul)), name[0] == 's', true
}

// isTame reports whether an intrinsic is known to return. LLVM knows it even if the declaration does not say so.
func isTame(intrinsic string) bool {
	family, _, _ := strings.Cut(intrinsic, ".")
	switch family {
	case "assume", "memcpy", "memmove", "memset", "lifetime", "masked", "sideeffect", "donothing", "dbg", "invariant":
		return true
	}
	return isPure(intrinsic) || intrinsic == "experimental.noalias.scope.decl"
}

func isPure(intrinsic string) bool {
	family, _, _ := strings.Cut(intrinsic, ".")
	switch family {
	case "fshl", "fshr", "vscale", "ptrmask", "expect", "scmp", "ucmp", "vector", "stepvector", "fabs", "sqrt", "fma",
		"fmuladd", "floor", "ceil", "trunc", "round", "minnum", "maxnum", "copysign", "dbg", "donothing":
		return true
	}
	return isArithmetic(intrinsic)
}

// MayThrow reports whether an instruction may unwind out of its function.
func MayThrow(v *ir.Value) bool {
	switch v.Op {
	case ir.Call:
		return !v.HasCallAttr("nounwind") && !isTame(v.Intrinsic())
	case ir.Invoke:
		pad := v.Blocks[1].FirstNonPhi()
		catchesAll := func(clause *ir.Value) bool { return clause.Op == ir.Null }
		return pad.Op == ir.LandingPad && !pad.Flags.Has(ir.Cleanup) && !slices.ContainsFunc(pad.Args, catchesAll)
	}
	return v.Op == ir.Resume || v.Op == ir.CleanupRet || v.Op == ir.CatchSwitch
}

// MayWrite reports whether an instruction may write memory, or is a volatile or ordered load.
func MayWrite(v *ir.Value) bool {
	switch v.Op {
	case ir.Store, ir.Fence, ir.CmpXchg, ir.AtomicRMW, ir.VAArg, ir.CatchPad, ir.CatchRet:
		return true
	case ir.Load:
		return v.Flags.Has(ir.Volatile) || v.IsAtomic() && v.Extra.Ordering != "unordered"
	case ir.Call, ir.Invoke, ir.CallBr:
		if callee := v.Callee(); callee != nil && onlyReads(callee.Attrs) {
			return false
		}
		return !isPure(v.Intrinsic()) && (v.Extra == nil || !onlyReads(v.Extra.Attrs))
	}
	return false
}

func onlyReads(attrs ir.Attrs) bool {
	memory, ok := attrs.Get("memory")
	return ok && !strings.Contains(memory.Value, "write") || attrs.Has("readnone") || attrs.Has("readonly")
}

// Continues reports whether control is certain to pass from an instruction to the next one or to a successor.
func Continues(v *ir.Value) bool {
	switch v.Op {
	case ir.Ret, ir.Unreachable, ir.CatchPad:
		return false
	case ir.Store:
		return !v.Flags.Has(ir.Volatile)
	case ir.Call, ir.Invoke, ir.CallBr:
		if !v.HasCallAttr("willreturn") && !isTame(v.Intrinsic()) {
			return false
		}
	}
	return !MayThrow(v)
}

// Flows reports whether control is certain to get from one instruction to a later one of its block, or through the
// end of the block if to is nil. It gives up at the limit-th instruction.
func Flows(from, to *ir.Value, limit int) bool {
	for v := from; v != to; v = v.Next() {
		if limit--; v == nil || limit == 0 || !Continues(v) {
			return false
		}
	}
	return true
}
