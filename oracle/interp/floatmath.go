package interp

import (
	"math"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The recipes for the parts of frexp and modf, which no intrinsic gives alone.
const (
	mantissaPart = "frexp mantissa"
	exponentPart = "frexp exponent"
	fractionPart = "modf fraction"
)

func exact(f func(float64) float64) recipe {
	return recipe{op: opExactMath, operands: 1, math: func(x, _ float64) float64 { return f(x) }}
}

func rough(f func(float64) float64) recipe {
	how := exact(f)
	how.op = opRoughMath
	return how
}

func rounded(f func(float64) float64) recipe {
	how := exact(f)
	how.op, how.pred = opRoundToInt, ir.SLT
	return how
}

// mathRecipes are the floating-point intrinsics that treat each lane alone, and the functions of libm that do.
var mathRecipes = map[string]recipe{
	"fabs": {op: opFloatAbs, operands: 1}, "copysign": {op: opCopySign, operands: 2},
	"is.fpclass": {op: opFloatClass, operands: 2}, "ldexp": {op: opScale, operands: 2},
	"fma": {op: opFusedMulAdd, operands: 3}, "fmuladd": {op: opMulAdd, operands: 3},
	"minnum": twoOperands(opMinNum, 0, ir.FOLT), "maxnum": twoOperands(opMinNum, 0, ir.FOGT),
	"minimum": twoOperands(opMinimum, 0, ir.FOLT), "maximum": twoOperands(opMinimum, 0, ir.FOGT),
	"minimumnum": twoOperands(opMinimumNum, 0, ir.FOLT), "maximumnum": twoOperands(opMinimumNum, 0, ir.FOGT),
	"fptosi.sat": {op: opSaturateToInt, pred: ir.SLT, operands: 1},
	"fptoui.sat": {op: opSaturateToInt, pred: ir.ULT, operands: 1},

	"sqrt": exact(math.Sqrt), "floor": exact(math.Floor), "ceil": exact(math.Ceil), "round": exact(math.Round),
	"rint": exact(math.RoundToEven), "nearbyint": exact(math.RoundToEven), "roundeven": exact(math.RoundToEven),
	"trunc": exact(math.Trunc), "canonicalize": exact(func(x float64) float64 { return x }), "logb": exact(math.Logb),
	"lround": rounded(math.Round), "llround": rounded(math.Round),
	"lrint": rounded(math.RoundToEven), "llrint": rounded(math.RoundToEven),
	"remainder": {op: opExactMath, operands: 2, math: math.Remainder},
	"fdim":      {op: opExactMath, operands: 2, math: positiveDifference},
	"ilogb":     {op: opExponent, operands: 1}, exponentPart: {op: opExponent, operands: 1},
	mantissaPart: exact(mantissa), fractionPart: exact(fraction),

	"sin": rough(math.Sin), "cos": rough(math.Cos), "tan": rough(math.Tan), "asin": rough(math.Asin),
	"acos": rough(math.Acos), "atan": rough(math.Atan), "sinh": rough(math.Sinh), "cosh": rough(math.Cosh),
	"tanh": rough(math.Tanh), "asinh": rough(math.Asinh), "acosh": rough(math.Acosh), "atanh": rough(math.Atanh),
	"exp": rough(math.Exp), "exp2": rough(math.Exp2), "expm1": rough(math.Expm1), "log": rough(math.Log),
	"log2": rough(math.Log2), "log10": rough(math.Log10), "log1p": rough(math.Log1p), "cbrt": rough(math.Cbrt),
	"erf": rough(math.Erf), "tgamma": rough(math.Gamma),
	"exp10": rough(func(x float64) float64 { return math.Pow(10, x) }),
	"pow":   {op: opRoughMath, operands: 2, math: math.Pow}, "powi": {op: opRoughMath, operands: 2, math: math.Pow},
	"atan2": {op: opRoughMath, operands: 2, math: math.Atan2}, "hypot": {op: opRoughMath, operands: 2, math: math.Hypot},
}

func positiveDifference(x, y float64) float64 {
	if x <= y {
		return 0
	}
	return x - y
}

func mantissa(x float64) float64 {
	x, _ = math.Frexp(x)
	return x
}

func fraction(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Copysign(0, x)
	}
	return math.Copysign(x-math.Trunc(x), x)
}

// roughBits returns which bits of a result are up to the library. C fixes the results that are themselves special or
// ±1 for a zero, an infinity or a quiet NaN. Of the others the sign is certain, unless the function is periodic.
func roughBits(k *kernel, r float64, classes uint64) uint64 {
	f := k.float
	switch special := r == 0 || math.Abs(r) == 1 || math.IsInf(r, 0) || math.IsNaN(r); {
	case classes&(signalingNaN|anySubnormal) != 0:
		return k.mask
	case special && classes&(anyZero|anyInfinity|quietNaN) != 0 && (f.name != "hypot" || math.Abs(r) != 1):
		return 0
	case math.IsNaN(r), f.name == "sin", f.name == "cos", f.name == "tan", f.name == "tgamma", r == 0:
		return k.mask
	}
	return k.mask &^ f.out.sign()
}

// twoResults are the functions that give two numbers for one, with the recipe of each.
var twoResults = map[string][2]string{
	"frexp": {mantissaPart, exponentPart}, "modf": {fractionPart, "trunc"}, "sincos": {"sin", "cos"},
}

// floatIntrinsic compiles the floating-point intrinsics that are more than one recipe.
func (c *compiler) floatIntrinsic(call *intrinsicCall) bool {
	v := call.Value
	if parts, ok := twoResults[call.name]; ok && len(call.args) == 1 && len(v.Type.Fields) == 2 {
		for i, name := range parts {
			c.compute(v, c.field(call.dst, v.Type, i), v.Type.Fields[i], recipes[name], call.values, call.args)
		}
		return true
	}
	if name, ok := strings.CutPrefix(call.name, "constrained."); ok {
		return c.constrained(call, name)
	}
	switch {
	case call.name == "fptrunc.round" && len(call.args) == 2 && metadataString(call.values[1]) == "round.tonearest":
		c.compute(v, call.dst, v.Type, recipe{op: ir.FPTrunc}, call.values[:1], call.args)
	case call.name == "convert.to.fp16" && len(call.args) == 1 && v.Type == ir.I16:
		c.compute(v, call.dst, ir.Half, recipe{op: ir.FPTrunc}, call.values, call.args)
	case call.name == "convert.from.fp16" && call.fits("i") && v.Type.IsFloat():
		c.compute(v, call.dst, v.Type, recipe{op: ir.FPExt}, []*ir.Value{{Type: ir.Half}}, call.args)
	case (call.name == "get.rounding" || call.name == "flt.rounds") && v.Type == ir.I32:
		c.copy(v, call.dst, c.number(1)) // to nearest, since a run stops where the mode is set
	default:
		return false
	}
	return true
}

// constrained compiles an operation that heeds the floating-point environment, which in a run is the default one.
func (c *compiler) constrained(call *intrinsicCall, name string) bool {
	how, ok := recipes[name]
	if (name == "fcmp" || name == "fcmps") && len(call.values) > 2 {
		how, ok = comparisonRecipe("fcmp", call.values[2])
	}
	if !ok || len(call.values) < how.operands {
		return false
	}
	for _, arg := range call.values[how.operands:] {
		if mode, ok := strings.CutPrefix(metadataString(arg), "round."); ok && mode != "tonearest" && mode != "dynamic" {
			c.refuse(call.Value, "the rounding mode "+mode)
			return true
		}
	}
	c.compute(call.Value, call.dst, call.Type, how, call.values[:how.operands], call.args)
	return true
}

// metadataString returns the text of an argument such as metadata !"oeq", or "".
func metadataString(arg *ir.Value) string {
	if arg.Extra == nil {
		return ""
	}
	text := arg.Extra.Text
	if node := arg.Extra.Node; node != nil && len(node.Fields) == 1 {
		text = node.Fields[0].Text
	}
	return strings.Trim(text, `!"`)
}

// libmFunctions gives the recipe of each function of libm for double; f and l follow the name for the other types.
// No run reads errno, so that each equals its intrinsic.
var libmFunctions = func() map[string]string {
	table := map[string]string{"fmin": "minnum", "fmax": "maxnum", "fmod": "frem", "scalbn": "ldexp",
		"scalbln": "ldexp", "fminimum_num": "minimumnum", "fmaximum_num": "maximumnum"}
	for name := range strings.FieldsSeq(`acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf exp
		exp10 exp2 expm1 fabs fdim floor fma frexp hypot ilogb ldexp llrint llround log log10 log1p log2 logb lrint lround
		modf nearbyint pow remainder rint round roundeven sin sincos sinh sqrt tan tanh tgamma trunc`) {
		table[name] = name
	}
	return table
}()

// libmOperation returns the name of the recipe or the pair of them for a function, or "".
func libmOperation(name string) string {
	if operation := libmFunctions[name]; operation != "" {
		return operation
	}
	if strings.HasSuffix(name, "f") || strings.HasSuffix(name, "l") {
		return libmFunctions[name[:len(name)-1]]
	}
	return ""
}

// libmSignature returns the letters that a call must fit, as for a routine.
func libmSignature(operation string) string {
	switch how := recipes[operation]; {
	case operation == "sincos":
		return "vfww"
	case twoResults[operation][0] != "":
		return "ffw"
	case how.op == opScale:
		return "ffi"
	case how.op == opRoundToInt || how.op == opExponent:
		return "if"
	default:
		return strings.Repeat("f", how.operands+1)
	}
}

// libm compiles a call that fits the operation's signature.
func (c *compiler) libm(site *callSite, operation string) {
	v, values := site.value, site.value.CallArgs()
	parts, splits := twoResults[operation]
	if !splits {
		c.compute(v, site.dst, v.Type, recipes[operation], values, site.args)
		return
	}
	pointers := site.args[1:]
	for i, name := range parts {
		t := values[0].Type
		if name == exponentPart {
			t = ir.I32
		}
		if i == 0 && len(pointers) == 1 {
			c.compute(v, site.dst, t, recipes[name], values[:1], site.args)
			continue
		}
		part, p := c.reserve(t), pointers[min(i, len(pointers)-1)].at
		c.compute(v, part, t, recipes[name], values[:1], site.args)
		c.closure(v, func(m *machine, r []Lane) { m.store(r[p], c.layout.Align(t), part.of(r), part.shape) })
	}
}
