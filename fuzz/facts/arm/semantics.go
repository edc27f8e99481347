package arm

import (
	"math/bits"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/arm"
)

// The flags, as result 1 of an instruction holds them.
const (
	flagV = 1 << iota
	flagC
	flagZ
	flagN
)

// outcome is the two results of an instruction. It is not known if it depends on something that is not modelled.
type outcome struct {
	results [2]uint32
	known   bool
}

func knownValue(v uint32) outcome { return outcome{[2]uint32{v}, true} }

// world supplies what instructions do not compute themselves.
type world interface {
	// leaf gives the value of an Input, Opaque, Global, Frame or Stack.
	leaf(in *arm.Inst) outcome
	// read gives the zero-extended bytes that a load finds at an address.
	read(in *arm.Inst, address uint32, size int) (v uint32, known bool)
}

// evaluator computes instructions as the architecture manual defines them, each once.
type evaluator struct {
	world world
	done  map[*arm.Inst]outcome
}

func newEvaluator(w world, size int) *evaluator {
	return &evaluator{w, make(map[*arm.Inst]outcome, size)}
}

// register returns an operand before its shift.
func (e *evaluator) register(o arm.Operand) (v uint32, known bool) {
	if o.Def == nil {
		return o.Imm, true
	}
	out := e.run(o.Def)
	return out.results[o.Result], out.known
}

func (e *evaluator) operand(o arm.Operand) (v uint32, known bool) {
	v, known = e.register(o)
	amount := uint32(o.Amount)
	if o.By != nil {
		by, sure := e.register(*o.By)
		amount, known = by&0xff, known && sure
	}
	switch o.Shift {
	case arm.LSL:
		v <<= amount
	case arm.LSR:
		v >>= amount
	case arm.ASR:
		v = uint32(int32(v) >> amount)
	case arm.ROR:
		v = bits.RotateLeft32(v, -int(amount))
	}
	if o.Subtract {
		v = -v
	}
	return v, known
}

// address returns where an access goes, and its base plus offset.
func (e *evaluator) address(in *arm.Inst) (at, updated uint32, known bool) {
	base, baseKnown := e.operand(in.Args[0])
	offset, offsetKnown := e.operand(in.Args[1])
	if in.Index == arm.PostIndex {
		return base, base + offset, baseKnown && offsetKnown
	}
	return base + offset, base + offset, baseKnown && offsetKnown
}

func accessSize(op arm.Op) int {
	switch op[len(op)-1] {
	case 'b':
		return 1
	case 'h':
		return 2
	}
	return 4
}

func (e *evaluator) run(in *arm.Inst) outcome {
	out, ok := e.done[in]
	if !ok {
		e.done[in] = out // a cycle, which only unreachable code can have, is unknown
		out = e.compute(in)
		e.done[in] = out
	}
	return out
}

func (e *evaluator) compute(in *arm.Inst) outcome {
	switch {
	case in.Op == arm.Input, in.Op == arm.Opaque, in.Op == arm.Global, in.Op == arm.Frame, in.Op == arm.Stack:
		return e.world.leaf(in)
	case in.IsLoad() || in.IsStore():
		at, updated, known := e.address(in)
		var v uint32
		if size := accessSize(in.Op); known && in.IsLoad() {
			if v, known = e.world.read(in, at, size); strings.HasPrefix(string(in.Op), "ldrs") {
				v = signExtend(v, 8*size)
			}
		}
		return outcome{[2]uint32{v, updated}, known}
	}
	var args [4]uint32
	for i, a := range in.Args[:min(len(in.Args), len(args))] {
		var known bool
		if args[i], known = e.operand(a); !known {
			return outcome{}
		}
	}
	if in.Cond != arm.Always {
		if !holds(in.Cond, args[2]) {
			return knownValue(args[0])
		}
		args[0] = args[1]
	}
	return arithmetic(in.Op, args[0], args[1], args[2], args[3])
}

func signExtend(v uint32, width int) uint32 { return uint32(int32(v<<(32-width)) >> (32 - width)) }

func holds(cond arm.Cond, flags uint32) bool {
	n, z, c, v := flags&flagN != 0, flags&flagZ != 0, flags&flagC != 0, flags&flagV != 0
	// Conditions come in pairs, of which the second is the negation of the first.
	pair := [...]bool{z, c, n, v, c && !z, n == v, !z && n == v}[(cond-1)/2]
	return pair == (cond%2 == 1)
}

func withFlags(v uint32, carry, overflow bool) outcome {
	out := knownValue(v)
	for i, set := range [...]bool{overflow, carry, v == 0, int32(v) < 0} {
		if set {
			out.results[1] |= 1 << i
		}
	}
	return out
}

func addWithCarry(a, b, flags uint32) outcome {
	sum, carry := bits.Add32(a, b, flags&flagC/flagC)
	return withFlags(sum, carry == 1, int32((a^sum)&(b^sum)) < 0)
}

func long(v uint64) outcome { return outcome{[2]uint32{uint32(v), uint32(v >> 32)}, true} }

func arithmetic(op arm.Op, a, b, c, d uint32) outcome {
	signed := uint64(int64(int32(a)) * int64(int32(b)))
	switch op {
	case "add", "cmn":
		return addWithCarry(a, b, 0)
	case "adc":
		return addWithCarry(a, b, c)
	case "sub", "cmp":
		return addWithCarry(a, ^b, flagC)
	case "sbc":
		return addWithCarry(a, ^b, c)
	case "rsb":
		return addWithCarry(b, ^a, flagC)
	case "rsc":
		return addWithCarry(b, ^a, c)
	case "and", "tst":
		return withFlags(a&b, false, false)
	case "eor", "teq":
		return withFlags(a^b, false, false)
	case "lsrs":
		return withFlags(a>>1, a&1 == 1, false)
	case "asrs":
		return withFlags(uint32(int32(a)>>1), a&1 == 1, false)
	case "umull", "umlal":
		return long(uint64(a)*uint64(b) + uint64(d)<<32 + uint64(c))
	case "smull", "smlal":
		return long(signed + uint64(d)<<32 + uint64(c))
	case "umaal":
		return long(uint64(a)*uint64(b) + uint64(c) + uint64(d))
	case "smmul", "smmla":
		return knownValue(uint32(signed>>32) + c)
	case "smmls":
		return knownValue(uint32((uint64(c)<<32 - signed) >> 32))
	case "smmulr", "smmlar":
		return knownValue(uint32((signed+1<<31)>>32) + c)
	case "smulwb", "smulwt", "smlawb", "smlawt":
		return knownValue(uint32(int64(int32(a))*int64(int32(half(b, op[5])))>>16) + c)
	case "smlalbb", "smlalbt", "smlaltb", "smlaltt":
		return long(uint64(int32(half(a, op[5])*half(b, op[6]))) + uint64(d)<<32 + uint64(c))
	case "sdiv", "udiv", "srem", "urem":
		return knownValue(divide(op, a, b))
	case "smulbb", "smulbt", "smultb", "smultt", "smlabb", "smlabt", "smlatb", "smlatt":
		return knownValue(half(a, op[4])*half(b, op[5]) + c)
	}
	v, known := bitwise(op, a, b, c)
	return outcome{[2]uint32{v}, known}
}

func half(v uint32, which byte) uint32 {
	if which == 't' {
		v >>= 16
	}
	return signExtend(v, 16)
}

func divide(op arm.Op, a, b uint32) uint32 {
	var quotient uint32
	if b != 0 && op[0] == 's' {
		quotient = uint32(int32(a) / int32(b))
	} else if b != 0 {
		quotient = a / b
	}
	if op[1] == 'r' {
		return a - quotient*b
	}
	return quotient
}

func bitwise(op arm.Op, a, b, c uint32) (v uint32, known bool) {
	switch op {
	case "mov":
		v = a
	case "mvn":
		v = ^a
	case "movt":
		v = a&0xffff | b<<16
	case "orr":
		v = a | b
	case "orn":
		v = a | ^b
	case "bic", "bfc":
		v = a &^ b
	case "bfi":
		v = a&^c | b<<bits.TrailingZeros32(c)&c
	case "mul", "mla":
		v = a*b + c
	case "mls":
		v = c - a*b
	case "ubfx":
		v = a >> b & (1<<c - 1)
	case "sbfx":
		v = signExtend(a>>b, int(min(c, 32)))
	case "uxtb":
		v = a & 0xff
	case "uxth":
		v = a & 0xffff
	case "uxtb16":
		v = a & 0x00ff00ff
	case "sxtb":
		v = signExtend(a, 8)
	case "sxth":
		v = signExtend(a, 16)
	case "uxtab":
		v = a + b&0xff
	case "uxtah":
		v = a + b&0xffff
	case "sxtab":
		v = a + signExtend(b, 8)
	case "sxtah":
		v = a + signExtend(b, 16)
	case "pkhbt":
		v = a&0xffff | b&^0xffff
	case "pkhtb":
		v = a&^0xffff | b&0xffff
	case "ssat":
		limit := int32(1)<<((a-1)&31) - 1
		v = uint32(max(min(int32(b), limit), ^limit))
	case "usat":
		v = uint32(max(min(int32(b), int32(1)<<a-1), 0))
	case "rev":
		v = bits.ReverseBytes32(a)
	case "rev16":
		v = bits.RotateLeft32(bits.ReverseBytes32(a), 16)
	case "revsh":
		v = uint32(int32(bits.ReverseBytes32(a)) >> 16)
	case "rbit":
		v = bits.Reverse32(a)
	case "clz":
		v = uint32(bits.LeadingZeros32(a))
	case "rrx":
		v = a>>1 | b&flagC/flagC<<31
	default:
		return 0, false
	}
	return v, true
}
