package analysis

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func (t *Tracker) callBits(call, at *ir.Value, depth int) Bits {
	width := t.width(call)
	known := metadataBits(call, width)
	if r, ok := resultRange(call, width); ok {
		known = known.also(r.Bits())
	}
	if returned := ReturnedArg(call); returned != nil && returned.Type == call.Type {
		known = known.also(t.bits(returned, at, depth))
	}
	return known.also(t.intrinsicBits(call, at, depth))
}

func (t *Tracker) intrinsicBits(call, at *ir.Value, depth int) Bits {
	width := t.width(call)
	arg := func(i int) Bits { return t.bits(call.Args[i], at, depth) }
	atMost := func(n int) Bits { return unknownBits(width).highZeros(max(0, width-bits.Len(uint(n)))) }
	switch name := call.Intrinsic(); name {
	case "abs":
		return arg(0).abs(isInt(call.Args[1], 1))
	case "umax":
		return arg(0).umax(arg(1))
	case "umin":
		return arg(0).not().umax(arg(1).not()).not()
	case "smax":
		return arg(0).flipSign().umax(arg(1).flipSign()).flipSign().also(clampRange(call, width).Bits())
	case "smin":
		return arg(0).flipSign().not().umax(arg(1).flipSign().not()).not().flipSign().also(clampRange(call, width).Bits())
	case "ctpop":
		return atMost(arg(0).UMax().OnesCount())
	case "ctlz", "cttz":
		ones := arg(0).One
		most := pick(name == "ctlz", ones.LeadingZeros(), ones.TrailingZeros())
		return atMost(min(most, width-pick(isInt(call.Args[1], 1), 1, 0)))
	case "bswap", "bitreverse":
		source, unit := arg(0), pick(name == "bswap", 8, 1)
		return Bits{reverse(source.Zero, unit), reverse(source.One, unit)}
	case "fshl", "fshr":
		if amount, ok := call.Args[2].SplatInt(); ok {
			n := funnelAmount(name, amount)
			return arg(0).Shift(ir.Shl, n).or(arg(1).Shift(ir.LShr, width-n))
		}
	case "uadd.sat":
		return saturatedBits(arg(0), arg(1))
	case "usub.sat":
		return saturatedBits(arg(0).not(), arg(1)).not()
	case "sadd.sat", "ssub.sat":
		return signedSaturatedBits(name == "sadd.sat", arg(0), arg(1))
	case "ptrmask":
		return arg(0).and(arg(1).anyExt(width))
	case "vscale":
		return VScaleRange(t.fn, width).Bits()
	case "vector.reduce.and", "vector.reduce.or", "vector.reduce.umax", "vector.reduce.umin", "vector.reduce.smax",
		"vector.reduce.smin":
		return arg(0)
	case "vector.reduce.add", "vector.reduce.xor":
		if lanes := call.Args[0].Type; !lanes.Scalable {
			return arg(0).repeated(pick(name == "vector.reduce.add", ir.Add, ir.Xor), lanes.Len)
		}
	}
	return unknownBits(width)
}

// repeated combines n values that each have the bits k.
func (k Bits) repeated(op ir.Op, n int) Bits {
	if n == 1 {
		return k
	}
	half := k.repeated(op, n/2)
	both := half.Binary(op, 0, half)
	return pick(n%2 == 0, both, both.Binary(op, 0, k))
}

func saturatedBits(a, b Bits) Bits {
	sum, ceiling := a.addSub(true, ir.NUW, b), exactBits(ir.AllOnes(a.Width()))
	switch {
	case !a.UMax().UAddOverflows(b.UMax()):
		return sum
	case a.One.UAddOverflows(b.One):
		return ceiling
	}
	return sum.either(ceiling)
}

func signedSaturatedBits(add bool, a, b Bits) Bits {
	known, width := a.addSub(add, ir.NSW, b), a.Width()
	apply, overflows := pick(add, saddSat, ssubSat), pick(add, ir.Int.SAddOverflows, ir.Int.SSubOverflows)
	low, high := pick(add, b.smin(), b.smax()), pick(add, b.smax(), b.smin())
	least, most := apply(a.smin(), low), apply(a.smax(), high)
	if least.Eq(most) {
		return exactBits(least)
	}
	if overflows(a.smin(), low) {
		known = known.either(exactBits(ir.MinSigned(width)))
	}
	if overflows(a.smax(), high) {
		known = known.either(exactBits(ir.MaxSigned(width)))
	}
	return known
}

// clampRange bounds smax(smin(x, high), low) and its mirror image.
func clampRange(call *ir.Value, width int) Range {
	outer, inner := call.Intrinsic(), call.Args[0].Intrinsic()
	if outer == "smax" && inner == "smin" || outer == "smin" && inner == "smax" {
		low, ok1 := call.Args[1].SplatInt()
		high, ok2 := call.Args[0].Args[1].SplatInt()
		if outer == "smin" {
			low, high = high, low
		}
		if ok1 && ok2 && low.SLE(high) {
			return Between(low, high)
		}
	}
	return FullRange(width)
}

// funnelAmount returns how far fshl or fshr moves its first operand to the left.
func funnelAmount(name string, amount ir.Int) int {
	width := amount.Width()
	n := int(amount.URem(ir.NewUint(width, uint64(width))).Uint64())
	return pick(name == "fshl", n, width-n)
}

// reverse turns the order of v's pieces of unit bits around.
func reverse(v ir.Int, unit int) ir.Int {
	out, mask := zero(v.Width()), ir.LowBits(v.Width(), unit)
	for at := 0; at < v.Width(); at += unit {
		out = out.Shl(unit).Or(v.LShr(at).And(mask))
	}
	return out
}
