// Package dialect turns a module of LLVM 22 into one that an older release reads.
//
// It works in two steps. [Lower] takes away what a release has no words for, which changes what the program promises;
// the result is still IR of LLVM 22, and is what both sides and the judge should see. [Write] only respells that.
package dialect

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// since maps names to the first release that knows them. What is not listed is in every release.
type since map[string]int

func byRelease(rows map[int]string) since {
	table := since{}
	for major, names := range rows {
		for name := range strings.FieldsSeq(names) {
			table[name] = major
		}
	}
	return table
}

// flagsMissing returns the flags of an operation that the release lacks.
func flagsMissing(v *ir.Value, major int) ir.Flags {
	switch {
	case v.Op == ir.Or && major < 18, v.Op == ir.ZExt && major < 18:
		return ir.Disjoint | ir.NNeg
	case v.Op == ir.UIToFP && major < 19, v.Op == ir.Trunc && major < 19:
		return ir.NNeg | ir.NUW | ir.NSW
	case v.Op == ir.GEP && major < 19 && v.Flags.Has(ir.InBounds):
		return ir.NUW
	case v.Op == ir.GEP && major < 19:
		return ir.NUW | ir.NUSW
	case major < 20 && (v.Op == ir.FPTrunc || v.Op == ir.FPExt || v.Type.Kind == ir.StructKind):
		return ir.Fast
	case major < 20:
		return ir.SameSign
	}
	return 0
}

// expressionUntil gives the last release in which an operation can be a constant expression.
var expressionUntil = map[ir.Op]int{
	ir.ExtractValue: 14, ir.InsertValue: 14, ir.UDiv: 14, ir.SDiv: 14, ir.URem: 14, ir.SRem: 14, ir.FAdd: 14,
	ir.FSub: 14, ir.FMul: 14, ir.FDiv: 14, ir.FRem: 14, ir.FNeg: 15, ir.Select: 16, ir.ZExt: 17, ir.SExt: 17,
	ir.FPTrunc: 17, ir.FPExt: 17, ir.FPToUI: 17, ir.FPToSI: 17, ir.UIToFP: 17, ir.SIToFP: 17, ir.And: 17, ir.Or: 17,
	ir.LShr: 17, ir.AShr: 17, ir.ICmp: 18, ir.FCmp: 18, ir.Shl: 18, ir.Mul: 20,
}

// attributeSince leaves out memory and captures, which have older spellings.
var attributeSince = byRelease(map[int]string{
	14: `disable_sanitizer_instrumentation`,
	15: `allocalign allocptr allockind nosanitize_bounds fn_ret_thunk_extern presplitcoroutine`,
	16: `skipprofile`,
	17: `nofpclass`,
	18: `writable dead_on_unwind optdebug coro_only_destroy_when_complete`,
	19: `range initializes hybrid_patchable sanitize_numerical_stability`,
	20: `noext sanitize_realtime sanitize_realtime_blocking sanitize_type coro_elide_safe nodivergencesource`,
	21: `dead_on_return`,
	22: `nocreateundeforpoison sanitize_alloc_token nooutline denormal_fpenv`,
})

var propertySince = byRelease(map[int]string{
	15: `no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit`,
	18: `code_model`,
})

// keywordSince holds the operations of atomicrmw and the keywords of constants.
var keywordSince = byRelease(map[int]string{
	14: `no_cfi`,
	15: `fmax fmin`,
	16: `uinc_wrap udec_wrap`,
	19: `ptrauth`,
	20: `usub_cond usub_sat`,
	21: `fmaximum fminimum`,
})

// experimentalUntil gives the last release in which an intrinsic's name starts with "experimental.".
var experimentalUntil = map[string]int{
	"vector.extract": 14, "vector.insert": 14, "vector.reverse": 18, "vector.splice": 18, "vector.interleave2": 18,
	"vector.deinterleave2": 18, "stepvector": 19,
}

// intrinsicSince matters because a release takes an intrinsic that it does not know for an ordinary function.
var intrinsicSince = byRelease(map[int]string{
	14: `experimental.vp.splice vp.load vp.store vp.gather vp.scatter vp.merge vp.select vp.reduce.add vp.reduce.and
		vp.reduce.fadd vp.reduce.fmax vp.reduce.fmin vp.reduce.fmul vp.reduce.mul vp.reduce.or vp.reduce.smax
		vp.reduce.smin vp.reduce.umax vp.reduce.umin vp.reduce.xor`,
	15: `experimental.vp.strided.load experimental.vp.strided.store fptrunc.round is.fpclass memset.inline
		public.type.test vp.fcmp vp.fma vp.fneg vp.fpext vp.fptosi vp.fptoui vp.fptrunc vp.icmp vp.inttoptr vp.ptrtoint
		vp.sext vp.sitofp vp.trunc vp.uitofp vp.zext`,
	16: `get.rounding vp.abs vp.bitreverse vp.bswap vp.ceil vp.copysign vp.ctlz vp.ctpop vp.cttz
		vp.fabs vp.floor vp.fmuladd vp.fshl vp.fshr vp.maxnum vp.minnum vp.nearbyint vp.rint vp.round vp.roundeven
		vp.roundtozero vp.smax vp.smin vp.sqrt vp.umax vp.umin`,
	17: `callbr.landingpad experimental.convergence.anchor experimental.convergence.entry experimental.convergence.loop
		experimental.get.vector.length frexp get.fpenv ldexp reset.fpenv set.fpenv type.checked.load.relative
		vector.reduce.fmaximum vector.reduce.fminimum vector.interleave2 vector.deinterleave2`,
	18: `exp10 experimental.cttz.elts experimental.vp.reverse get.fpmode preserve.static.offset reset.fpmode set.fpmode
		vp.is.fpclass vp.maximum vp.minimum`,
	19: `acos asin atan cosh sinh tan tanh allow.runtime.check allow.ubsan.check experimental.vector.compress
		experimental.vector.histogram.add experimental.vp.splat readsteadycounter scmp ucmp vp.cttz.elts vp.llrint vp.lrint
		vp.reduce.fmaximum vp.reduce.fminimum vp.sadd.sat vp.ssub.sat vp.uadd.sat vp.usub.sat`,
	20: `atan2 experimental.memset.pattern experimental.vector.extract.last.active experimental.vector.match fake.use
		maximumnum minimumnum sincos`,
	21: `experimental.vector.histogram.uadd.sat experimental.vector.histogram.umax experimental.vector.histogram.umin
		modf sincospi vector.deinterleave3 vector.deinterleave4 vector.deinterleave5 vector.deinterleave6
		vector.deinterleave7 vector.deinterleave8 vector.interleave3 vector.interleave4 vector.interleave5
		vector.interleave6 vector.interleave7 vector.interleave8`,
	22: `alloc.token.id clmul loop.dependence.raw.mask loop.dependence.war.mask protected.field.ptr reloc.none
		stackaddress vector.partial.reduce.add vector.partial.reduce.fadd vector.splice.left vector.splice.right
		vp.load.ff`,
})

// debugFieldSince holds the fields of debug nodes that an older release can do without.
var debugFieldSince = byRelease(map[int]string{
	14: `annotations`,
	15: `targetFuncName`,
	20: `num_extra_inhabitants specification`,
	21: `atomGroup atomRank keyInstructions enumKind bitStride isArtificial coroSuspendIdx`,
	22: `dataSize sourceLanguageVersion`,
})
