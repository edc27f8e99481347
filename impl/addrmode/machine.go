package addrmode

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// machine holds a target's answers to the cost questions of the pass. Legal addressing modes are in package target.
type machine struct {
	minInt, maxInt int // the integer types with registers are the powers of two in this range

	anyTruncFree    bool // otherwise only i64 to i32 is, and only where i64 takes two registers
	zext32Free      bool // i32 to i64
	shiftedExtFree  bool // an extension is free if it only feeds shifts and scaled indices
	promotesToLoads bool // extensions move up through arithmetic to reach a load
	promotesIndices bool // sign extensions of indices move up to be shared
	splitsOffsets   bool
	extractsBits    bool
	comparesZero    bool // a branch prefers to test the result of a subtraction or shift
	formsUSub       bool
	unusedSumForms  bool // uadd.with.overflow pays even if only the carry is used
	dearSelects     bool // a predictable branch beats a select
}

var (
	x86Machine = machine{
		minInt: 8, maxInt: 64, anyTruncFree: true, zext32Free: true, promotesToLoads: true, formsUSub: true,
		unusedSumForms: true, dearSelects: true,
	}
	aarch64Machine = machine{
		minInt: 32, maxInt: 64, anyTruncFree: true, zext32Free: true, shiftedExtFree: true, promotesToLoads: true,
		promotesIndices: true, splitsOffsets: true, extractsBits: true, unusedSumForms: true,
	}
	armMachine  = machine{minInt: 32, maxInt: 32, splitsOffsets: true, comparesZero: true, unusedSumForms: true}
	rv32Machine = machine{
		minInt: 32, maxInt: 32, promotesToLoads: true, promotesIndices: true, splitsOffsets: true, comparesZero: true,
	}
	rv64Machine = machine{
		minInt: 64, maxInt: 64, promotesToLoads: true, promotesIndices: true, splitsOffsets: true, comparesZero: true,
	}
)

func machineOf(t *target.Target) *machine {
	return [...]*machine{
		target.X86_64: &x86Machine, target.AArch64: &aarch64Machine, target.ARM: &armMachine,
		target.RISCV32: &rv32Machine, target.RISCV64: &rv64Machine,
	}[t.Arch()]
}

func isPowerOfTwo(n int) bool { return bits.OnesCount(uint(n)) == 1 }

func (m *machine) hasRegister(t *ir.Type) bool {
	return t.IsInt() && isPowerOfTwo(t.Bits) && m.minInt <= t.Bits && t.Bits <= m.maxInt
}

// promotedBits returns the width to which the code generator widens an integer.
func (m *machine) promotedBits(width int) int { return max(m.minInt, 1<<bits.Len(uint(width-1))) }

func (m *machine) truncFree(from, to *ir.Type) bool {
	if !from.IsInt() || !to.IsInt() {
		return false
	}
	return m.anyTruncFree && from.Bits > to.Bits || m.maxInt == 32 && from.Bits == 64 && to.Bits == 32
}

func (m *machine) zextFree(from, to *ir.Type) bool {
	return m.zext32Free && from == ir.I32 && to == ir.I64
}

// extCost is 0 for an extension that the target gets for nothing, else 1. It follows isExtFree.
func (p *pass) extCost(ext *ir.Value) int {
	if ext.Op == ir.ZExt && p.machine.zextFree(ext.Args[0].Type, ext.Type) {
		return 0
	}
	if !p.machine.shiftedExtFree || ext.Type.IsVector() {
		return 1
	}
	for _, use := range ext.Uses() {
		switch user := use.User; {
		case user.Op == ir.Shl && user.Args[1].Op == ir.ConstInt:
		case user.Op == ir.Trunc && user.Type == ext.Args[0].Type:
		case user.Op == ir.GEP:
			stepped := indexedType(user, use.Index)
			if shift := bits.TrailingZeros64(p.layout.StoreSize(stepped)); stepped.Scalable || shift == 0 || shift > 4 {
				return 1
			}
		default:
			return 1
		}
	}
	return 0
}

// indexedType returns the type that a gep has reached after its operand at.
func indexedType(gep *ir.Value, at int) *ir.Type {
	t := gep.Elem
	for _, index := range gep.Args[2:max(2, at+1)] {
		field, _ := index.SplatInt()
		if t.Kind == ir.StructKind {
			t = t.Fields[field.Uint64()]
		} else {
			t = t.Elem
		}
	}
	return t
}

// isNative reports whether v is an instruction that the target can do in its type.
func (p *pass) isNative(v *ir.Value) bool {
	if v.Op == ir.Mul && p.target.Arch().IsRISCV() && !p.target.Has("zmmul") {
		return false
	}
	return v.IsInstr() && p.machine.hasRegister(v.Type)
}

// bits returns the width of an integer or pointer type.
func (p *pass) bits(t *ir.Type) int {
	if t.IsPointer() {
		return p.layout.PointerBits(t.Space)
	}
	return t.Bits
}

func (p *pass) addressing(t *ir.Type) *target.Addressing {
	if t.IsAggregate() || t.Kind == ir.TargetKind {
		return p.target.Addressing(target.Access{Kind: target.Aggregate, Bits: int(p.layout.Bits(t))})
	}
	access := target.Access{Bits: p.bits(t.Scalar()), Scalable: t.Scalable}
	if t.IsVector() {
		access.Lanes = t.Len
	}
	if t.Scalar().IsFloat() {
		access.Kind = target.Float
	}
	return p.target.Addressing(access)
}

func isLocal(g *ir.Global) bool {
	return g.DSOLocal || g.Linkage == "internal" || g.Linkage == "private" ||
		g.Visibility != "" && g.Visibility != "default" && g.Linkage != "extern_weak"
}

func (p *pass) positionIndependent() bool {
	return p.options.Relocation == "pic" || p.target.PositionIndependent()
}

func (p *pass) reach(g *ir.Global) target.Global {
	switch {
	case !isLocal(g):
		return target.IndirectGlobal
	case p.positionIndependent():
		return target.RelativeGlobal
	}
	return target.AbsoluteGlobal
}

// isNearThread reports whether x86-64 reaches a thread-local variable through %fs without a call.
func (p *pass) isNearThread(g *ir.Global) bool {
	return p.target.Arch() == target.X86_64 && !p.target.PositionIndependent() &&
		(g.ThreadLocal == "localexec" || g.ThreadLocal == "initialexec" || !p.positionIndependent())
}
