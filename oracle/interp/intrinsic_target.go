package interp

import (
	"math/bits"
	"regexp"
	"strings"
)

// These are the integer intrinsics of SSE, AVX and NEON that clang emits for the vendors' headers, and that InstCombine
// folds or code generators combine. Each is a rule for one lane.

// laneRule computes lane i of the result.
type laneRule func(in *ruleInput, i int) uint64

// ruleInput gives a rule the lanes of the operands, and notes whether one that it read was poison or free.
type ruleInput struct {
	call  *intrinsicCall
	frame []Lane
	read  Lane
}

func (in *ruleInput) unsigned(arg, i int) uint64 {
	o := &in.call.args[arg]
	lane := o.word(in.frame, i%o.lanes)
	in.read.state |= lane.state
	return lane.Bits
}

func (in *ruleInput) signed(arg, i int) int64 {
	return signExtend(in.unsigned(arg, i), in.call.args[arg].bits)
}

// number is signed or unsigned. Rules that use it have lanes of less than 64 bits, or wrap.
func (in *ruleInput) number(signed bool, arg, i int) int64 {
	if signed {
		return in.signed(arg, i)
	}
	return int64(in.unsigned(arg, i))
}

func (in *ruleInput) saturate(signed bool, x int64) uint64 {
	most := int64(lowBits(in.call.dst.bits - int(boolBit(signed))))
	return uint64(min(max(x, ^most*int64(boolBit(signed))), most))
}

// halves returns the operand and the position in it that lane i of a horizontal operation comes from. Each block of
// the result takes its low half from the first operand and its high half from the second.
func halves(i, block int) (arg, at int) {
	return i % block / (block / 2), i/block*(block/2) + i%(block/2)
}

func (in *ruleInput) sseHalves(i int) (arg, at int) {
	return halves(i, min(128/in.call.dst.bits, in.call.dst.lanes))
}

var (
	x86Name  = regexp.MustCompile(`^x86\.(?:sse2|ssse3|sse41|avx2|avx512|bmi)\.(.*?)(?:\.(?:32|64|128|256|512))?$`)
	x86Shift = regexp.MustCompile(`^ps(ll|rl|ra)([iv]?)\.[wdq]$`)
)

// targetIntrinsic leaves open what poison does to a lane, as LLVM's documents do.
func (c *compiler) targetIntrinsic(call *intrinsicCall) bool {
	var rule laneRule
	operands := 2
	if parts := x86Name.FindStringSubmatch(call.name); parts != nil {
		rule = x86Rule(parts[1])
	} else if name, ok := strings.CutPrefix(call.name, "aarch64.neon."); ok {
		rule, operands = neonRule(name, call.dst.bits)
	}
	dst := call.dst
	if rule == nil || len(call.args) != operands || !call.Type.Scalar().IsInt() || dst.words != 1 {
		return false
	}
	for i, arg := range call.args {
		if !call.values[i].Type.Scalar().IsInt() || arg.words != 1 {
			return false
		}
	}
	c.closure(call.Value, func(_ *machine, r []Lane) {
		in := ruleInput{call: call, frame: r}
		for i := range dst.lanes {
			in.read = Lane{}
			r[dst.at+i] = Lane{Bits: rule(&in, i) & lowBits(dst.bits)}
			doubt(dst.lane(r, i), dst.shape, []Lane{in.read})
		}
	})
	return true
}

func x86Rule(name string) laneRule {
	if parts := x86Shift.FindStringSubmatch(name); parts != nil {
		return shiftRule(parts[1], parts[2])
	}
	switch name {
	case "pavg.b", "pavg.w":
		return func(in *ruleInput, i int) uint64 { return (in.unsigned(0, i) + in.unsigned(1, i) + 1) / 2 }
	case "psign.b", "psign.w", "psign.d":
		return func(in *ruleInput, i int) uint64 { return uint64(in.signed(0, i) * min(max(in.signed(1, i), -1), 1)) }
	case "pmulh.w", "pmulhu.w":
		return func(in *ruleInput, i int) uint64 {
			return uint64(in.number(name == "pmulh.w", 0, i) * in.number(name == "pmulh.w", 1, i) >> 16)
		}
	case "pmul.hr.sw":
		return func(in *ruleInput, i int) uint64 { return uint64((in.signed(0, i)*in.signed(1, i) + 1<<14) >> 15) }
	case "pmadd.wd", "pmaddw.d", "pmadd.ub.sw", "pmaddubs.w":
		return multiplyAddRule(strings.HasSuffix(name, "d"))
	case "phadd.w", "phadd.d", "phadd.sw", "phsub.w", "phsub.d", "phsub.sw":
		return horizontalRule(strings.HasPrefix(name, "phsub"), strings.HasSuffix(name, "sw"))
	case "packsswb", "packssdw", "packuswb", "packusdw":
		return func(in *ruleInput, i int) uint64 { return in.saturate(name[4] == 's', in.signed(in.sseHalves(i))) }
	case "pshuf.b":
		return func(in *ruleInput, i int) uint64 {
			if index := in.unsigned(1, i); index < 128 {
				return in.unsigned(0, i&^15+int(index&15))
			}
			return 0
		}
	case "psad.bw":
		return func(in *ruleInput, i int) (sum uint64) {
			for j := 8 * i; j < 8*i+8; j++ {
				sum += max(in.unsigned(0, j), in.unsigned(1, j)) - min(in.unsigned(0, j), in.unsigned(1, j))
			}
			return sum
		}
	case "bzhi":
		return func(in *ruleInput, _ int) uint64 { return in.unsigned(0, 0) & lowBits(int(in.unsigned(1, 0)&255)) }
	case "bextr":
		return func(in *ruleInput, _ int) uint64 {
			return in.unsigned(0, 0) >> (in.unsigned(1, 0) & 255) & lowBits(int(in.unsigned(1, 0)>>8&255))
		}
	case "pdep", "pext":
		return depositRule(name == "pext")
	}
	return nil
}

// shiftRule takes its count from an integer (i), from the same lane (v), or from the low 64 bits of a vector.
func shiftRule(direction, form string) laneRule {
	return func(in *ruleInput, i int) uint64 {
		var count uint64
		if width := in.call.args[1].bits; form != "" {
			count = in.unsigned(1, i)
		} else {
			for j := range 64 / width {
				count |= in.unsigned(1, j) << (j * width)
			}
		}
		switch direction {
		case "ll":
			return in.unsigned(0, i) << count
		case "rl":
			return in.unsigned(0, i) >> count
		}
		return uint64(in.signed(0, i) >> count)
	}
}

func multiplyAddRule(words bool) laneRule {
	return func(in *ruleInput, i int) uint64 {
		sum := in.number(words, 0, 2*i)*in.signed(1, 2*i) + in.number(words, 0, 2*i+1)*in.signed(1, 2*i+1)
		if words {
			return uint64(sum)
		}
		return in.saturate(true, sum)
	}
}

func horizontalRule(subtracts, saturates bool) laneRule {
	return func(in *ruleInput, i int) uint64 {
		arg, at := in.sseHalves(i)
		sum := in.signed(arg, 2*at) + in.signed(arg, 2*at+1)*(1-2*int64(boolBit(subtracts)))
		if saturates {
			return in.saturate(true, sum)
		}
		return uint64(sum)
	}
}

func depositRule(extracts bool) laneRule {
	return func(in *ruleInput, _ int) (result uint64) {
		x, mask := in.unsigned(0, 0), in.unsigned(1, 0)
		for next := 0; mask != 0; next, mask = next+1, mask&(mask-1) {
			from, to := next, bits.TrailingZeros64(mask)
			if extracts {
				from, to = to, from
			}
			result |= x >> from & 1 << to
		}
		return result
	}
}

// neonRule also returns the number of operands. The first letter of most names gives the signedness.
func neonRule(name string, width int) (rule laneRule, operands int) {
	signed := strings.HasPrefix(name, "s")
	pair := func(f func(in *ruleInput, a, b int64) uint64) (laneRule, int) {
		return func(in *ruleInput, i int) uint64 { return f(in, in.number(signed, 0, i), in.number(signed, 1, i)) }, 2
	}
	switch name {
	case "smull", "umull":
		return pair(func(_ *ruleInput, a, b int64) uint64 { return uint64(a * b) })
	case "saddlp", "uaddlp":
		return func(in *ruleInput, i int) uint64 {
			return uint64(in.number(signed, 0, 2*i) + in.number(signed, 0, 2*i+1))
		}, 1
	case "addp":
		return func(in *ruleInput, i int) uint64 {
			arg, at := halves(i, max(in.call.dst.lanes, 2))
			return in.unsigned(arg, 2*at) + in.unsigned(arg, 2*at+1)
		}, 2
	}
	if width == 64 {
		return nil, 0
	}
	switch name {
	case "smax", "umax":
		return pair(func(_ *ruleInput, a, b int64) uint64 { return uint64(max(a, b)) })
	case "smin", "umin":
		return pair(func(_ *ruleInput, a, b int64) uint64 { return uint64(min(a, b)) })
	case "sabd", "uabd":
		return pair(func(_ *ruleInput, a, b int64) uint64 { return uint64(max(a-b, b-a)) })
	case "shadd", "uhadd", "srhadd", "urhadd":
		return pair(func(_ *ruleInput, a, b int64) uint64 { return uint64((a + b + int64(boolBit(name[1] == 'r'))) >> 1) })
	case "sqadd", "uqadd":
		return pair(func(in *ruleInput, a, b int64) uint64 { return in.saturate(signed, a+b) })
	case "sqsub", "uqsub":
		return pair(func(in *ruleInput, a, b int64) uint64 { return in.saturate(signed, a-b) })
	case "sqxtn", "sqxtun":
		return func(in *ruleInput, i int) uint64 { return in.saturate(name == "sqxtn", in.signed(0, i)) }, 1
	case "abs":
		return func(in *ruleInput, i int) uint64 { return uint64(max(in.signed(0, i), -in.signed(0, i))) }, 1
	case "tbl1":
		return func(in *ruleInput, i int) uint64 {
			if index := in.unsigned(1, i); index < 16 {
				return in.unsigned(0, int(index))
			}
			return 0
		}, 2
	}
	return nil, 0
}
