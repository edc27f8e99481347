package execute

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var (
	// GlobalISel words its refusals in lower case, and SelectionDAG its failures with a capital.
	globalISelRefusal = regexp.MustCompile(`^(unable to (legalize|translate|lower|map) |cannot select: )`)
	deliberateRefusal = regexp.MustCompile(`(?i)\bunsupported\b|not (yet |currently )?(supported|implemented)|` +
		`failed to perform tail call|register (return|argument) with \w+ disabled`)
	selectionFailure = regexp.MustCompile(`^(Cannot select|Do(n't| not) know how to)`)
	loweredByOpt     = regexp.MustCompile(`^(coro|instrprof|matrix|type\.checked|(public\.)?type\.test|` +
		`experimental\.(guard|widenable|gc\.get))\b`)
)

const refusedByGlobalISel = "GlobalISel cannot handle it"

// unsupported says why llc need not compile the functions on which it failed, or returns "". Only then is the
// failure LLVM's fault.
func (s *session) unsupported(funcs []*ir.Func, failure *llvm.Failure) string {
	switch {
	case failure.Kind == llvm.InvalidInput:
		return ""
	case globalISelRefusal.MatchString(failure.Message):
		return refusedByGlobalISel
	case !failure.IsFault():
		return ""
	case strings.Contains(failure.Log, "LLVM ERROR: ") && deliberateRefusal.MatchString(failure.Message):
		return "llc refuses it on purpose"
	}
	for _, f := range funcs {
		s := support{s.harness.Target(f), s.harness.Triple, f, failure, s.batch.Release.Major}
		if reason := s.signature(f.ValueType); reason != "" {
			return reason
		}
		for v := range f.Instrs() {
			if reason := s.instruction(v); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// support asks what one release offers on the target of one function.
type support struct {
	target  *target.Target // nil if lockstep has no table for it
	triple  string
	f       *ir.Func
	failure *llvm.Failure
	major   int
}

func (s support) on(archs ...target.Arch) bool {
	return s.target != nil && slices.Contains(archs, s.target.Arch())
}

func (s support) signature(t *ir.Type) string {
	for _, each := range append(slices.Clip(t.Fields), t.Elem) {
		if s.on(target.ARM) && s.target.Has("mve") && each.IsVector() && each.Elem == ir.I1 {
			return "no ABI passes MVE predicates"
		}
		if reason := s.valueType(each, ""); reason != "" {
			return reason
		}
	}
	return ""
}

func (s support) instruction(v *ir.Value) string {
	name := v.Intrinsic()
	reason := ""
	switch {
	case name != "":
		reason = s.intrinsic(v, name)
	case v.Op.IsCall() && v.Args[len(v.Args)-1].Op == ir.InlineAsm && selectionFailure.MatchString(s.failure.Message):
		reason = "its inline asm may be for another target"
	case v.Op.IsCall():
		reason = s.signature(v.Elem)
	case v.Elem != nil:
		reason = s.valueType(v.Elem, "")
	}
	for _, operand := range append(slices.Clip(v.Args), v) {
		if reason == "" {
			reason = s.valueType(operand.Type, name)
		}
	}
	return reason
}

// intrinsicOwners gives, for the first word of a target's intrinsics, how the triples of that target start.
var intrinsicOwners = map[string]string{
	"x86": "x86 amd64 i386 i486 i586 i686", "aarch64": "aarch64 arm64", "arm": "armv armeb arm- thumb", "riscv": "riscv",
	"amdgcn": "amdgcn", "r600": "r600 amdgcn", "nvvm": "nvptx", "ppc": "powerpc ppc", "s390": "s390 systemz",
	"mips": "mips", "wasm": "wasm", "hexagon": "hexagon", "loongarch": "loongarch", "bpf": "bpf", "ve": "ve-",
	"xcore": "xcore", "spv": "spirv", "dx": "dxil",
}

// firstOnRISCV gives the first release whose RISC-V back end is meant to compile an intrinsic, by the start of its
// name. Earlier ones may know the intrinsic and still abort on it.
var firstOnRISCV = map[string]int{
	"vp.": 16, "experimental.vp.": 16, "experimental.vp.reverse": 18, "experimental.vp.splice": 18, "vscale": 16,
	"vector.interleave": 17, "vector.deinterleave": 17, "experimental.vector.compress": 19,
}

func (s support) intrinsic(v *ir.Value, name string) string {
	family, _, _ := strings.Cut(name, ".")
	unselected := selectionFailure.MatchString(s.failure.Message)
	if loweredByOpt.MatchString(name) {
		return "it uses an intrinsic that opt must lower first"
	}
	if owners, owned := intrinsicOwners[family]; owned {
		starts := func(prefix string) bool { return strings.HasPrefix(s.triple+"-", prefix) }
		switch {
		case !slices.ContainsFunc(strings.Fields(owners), starts):
			return "it uses the intrinsics of another target"
		case s.on(target.ARM) && strings.HasPrefix(name, "arm.mve.") && s.target.Has("mve") &&
			!strings.Contains(s.failure.Message, name):
		case unselected || family == "riscv":
			return "its target intrinsics may need other features"
		}
	}
	first := 0
	switch {
	case (name == "minimum" || name == "maximum") && strings.Contains(s.failure.Pass, "Instruction Selection"):
		first = 19 // expands them where no instruction does them
	case name == "vscale" && !s.on(target.RISCV32, target.RISCV64):
		return s.valueType(ir.ScalableType(1, ir.I8), name)
	case !s.on(target.RISCV32, target.RISCV64):
	case strings.Contains(name, "interleave") && !strings.HasSuffix(name, "2"),
		name == "experimental.vp.splice" && s.exceedsGroup(v.Type):
		first = 21
	case name == "experimental.vector.compress" && v.Type.Scalable:
		first = 20
	default:
		for prefix, release := range firstOnRISCV {
			if strings.HasPrefix(name, prefix) {
				first = max(first, release)
			}
		}
	}
	if s.major < first {
		return "this release cannot lower llvm." + name
	}
	return ""
}

// exceedsGroup reports whether a RISC-V vector needs more than eight registers.
func (s support) exceedsGroup(t *ir.Type) bool {
	register := 64
	if !t.Scalable {
		register = max(register, s.target.MinVLen())
	}
	return s.f.Module.Layout.Bits(t) > uint64(8*register)
}

var laneFeatures = map[*ir.Type]string{
	ir.Half: "zvfhmin", ir.BFloat: "zvfbfmin", ir.Float: "zve32f", ir.Double: "zve64d",
}

// valueType checks what llc cannot take apart: a target's own floats, scalable vectors, and the operands of VP calls.
func (s support) valueType(t *ir.Type, intrinsic string) string {
	const noRegisters = "the target has no registers for one of its types"
	riscv := s.on(target.RISCV32, target.RISCV64)
	switch {
	case t.IsAggregate() && t.Members() > 0:
		return s.valueType(t.Member(0), intrinsic)
	case s.target != nil && (t.Scalar() == ir.PPCFP128 || t.Scalar() == ir.X86FP80 && !s.on(target.X86_64)):
		return noRegisters
	case riscv && s.major < 14 && t.Scalar().IsFloat() && s.target.Has("v") && !strings.Contains(s.target.Attrs(), "+d"):
		return "this release does not know +v, and so has no floating-point registers"
	case t.Scalar() == ir.BFloat && (s.on(target.AArch64) && s.major < 19 || s.on(target.X86_64) && s.major < 18):
		return "bfloat is incomplete in this release"
	case !t.IsVector() || !t.Scalable && (!riscv || !strings.Contains(intrinsic, "vp.")):
		return ""
	}
	width, feature := s.f.Module.Layout.Bits(t.Elem), "zve32x"
	switch {
	case width > 64:
		return noRegisters
	case t.Elem.IsFloat():
		feature = laneFeatures[t.Elem]
	case width > 32:
		feature = "zve64x"
	}
	switch {
	case riscv && (!s.target.Has(feature) || t.Scalable && s.target.MinVLen() < 64),
		!riscv && (!s.on(target.AArch64) || !harness.MayHaveSVE(s.target)):
		return noRegisters
	case t.Scalable && s.major < 16:
		return "scalable vectors are incomplete in this release"
	case t.Scalable && (t.Len&(t.Len-1) != 0 && s.major < 22 || !riscv && t.Len == 1):
		return "this release cannot widen one of its scalable vectors"
	}
	return ""
}
