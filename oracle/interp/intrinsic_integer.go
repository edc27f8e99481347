package interp

import (
	"math/big"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// laneFunction computes one lane of a rare integer intrinsic, and which of its bits are unspecified.
type laneFunction func(a, b ir.Int) (result, free ir.Int, like Lane)

// integerIntrinsic compiles the intrinsics on two integers that are too rare to deserve a kernel.
func (c *compiler) integerIntrinsic(call *intrinsicCall) bool {
	v, dst, args := call.Value, call.dst, call.args
	if !v.Type.Scalar().IsInt() {
		return false
	}
	name, saturates := strings.CutSuffix(call.name, ".sat")
	switch name {
	case "smul.fix", "umul.fix", "sdiv.fix", "udiv.fix":
		if len(args) != 3 || uint64(immediate(call.values[2])) > uint64(dst.bits) {
			return false
		}
		divides := name[1] == 'd'
		if divides {
			c.closure(v, func(m *machine, r []Lane) {
				for i := range dst.lanes {
					m.mayDivide(&kernel{op: ir.UDiv}, Lane{}, summary(args[1].lane(r, i)), false, false)
				}
			})
		}
		return c.pairwise(call, fixedPoint(name[0] == 's', divides, saturates, uint(immediate(call.values[2]))))
	case "clmul":
		return c.pairwise(call, carrylessProduct)
	case "loop.decrement.reg":
		if len(args) != 2 {
			return false
		}
		c.compute(v, dst, v.Type, recipe{op: ir.Sub}, call.values, args)
		return true
	}
	return false
}

func (c *compiler) pairwise(call *intrinsicCall, compute laneFunction) bool {
	dst, args := call.dst, call.args
	if len(args) < 2 || call.values[0].Type != call.Type || call.values[1].Type != call.Type {
		return false
	}
	c.closure(call.Value, func(m *machine, r []Lane) {
		for i := 0; i < dst.lanes && !m.halted; i++ {
			a, b := args[0].lane(r, i), args[1].lane(r, i)
			result, free, like := compute(gatherInt(a, dst.bits), gatherInt(b, dst.bits))
			scatterLoose(dst.lane(r, i), result, free, like)
			blur(dst.lane(r, i), dst.shape, summary(a))
			blur(dst.lane(r, i), dst.shape, summary(b))
		}
	})
	return true
}

// fixedPoint may round either way. The LangRef calls overflow undefined, but LLVM speculates the operation and folds
// it to a wrapped result, so an overflow proves nothing about either side.
func fixedPoint(signed, divides, saturates bool, scale uint) laneFunction {
	return func(a, b ir.Int) (result, free ir.Int, like Lane) {
		width := a.Width()
		x, y, least, most := a.Unsigned(), b.Unsigned(), new(big.Int), ir.AllOnes(width).Unsigned()
		if signed {
			x, y, least, most = a.Signed(), b.Signed(), ir.MinSigned(width).Signed(), ir.MaxSigned(width).Signed()
		}
		dividend, divisor := new(big.Int).Mul(x, y), new(big.Int).Lsh(big.NewInt(1), scale)
		if divides {
			dividend, divisor = new(big.Int).Lsh(x, scale), y
		}
		inner, rest := new(big.Int).QuoRem(dividend, divisor, new(big.Int))
		outer := new(big.Int).Add(inner, big.NewInt(int64(rest.Sign()*divisor.Sign())))
		fit := func(n *big.Int) ir.Int {
			if n.Cmp(least) >= 0 && n.Cmp(most) <= 0 {
				return ir.BigInt(width, n)
			}
			if !saturates {
				like.state = shaky
			}
			if n.Sign() < 0 {
				return ir.BigInt(width, least)
			}
			return ir.BigInt(width, most)
		}
		result, other := fit(inner), fit(outer)
		return result, result.Xor(other), like
	}
}

func carrylessProduct(a, b ir.Int) (result, free ir.Int, like Lane) {
	free = ir.NewInt(a.Width(), 0)
	result = free
	for i := range b.Width() {
		if b.Bit(i) {
			result = result.Xor(a.Shl(i))
		}
	}
	return result, free, like
}
