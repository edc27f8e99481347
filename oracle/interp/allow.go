package interp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// This file is the allow-list. LLVM may rely on any promise in its input, so an input that breaks one is no witness,
// and a function with a promise that is neither modelled nor harmless is not run. The lists follow LLVM 22.

// nameList is a set of names. One that ends in * stands for all that start so.
type nameList struct {
	exact    map[string]bool
	prefixes []string
}

func listOf(texts ...string) nameList {
	list := nameList{exact: map[string]bool{}}
	for name := range strings.FieldsSeq(strings.Join(texts, " ")) {
		if prefix, open := strings.CutSuffix(name, "*"); open {
			list.prefixes = append(list.prefixes, prefix)
		} else {
			list.exact[name] = true
		}
	}
	return list
}

func (l nameList) has(name string) bool {
	return l.exact[name] || slices.ContainsFunc(l.prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

const (
	modelledAttributes = `align allocsize builtin byref byval captures dead_on_return denormal_fpenv
		dereferenceable 		dereferenceable_or_null initializes memory mustprogress naked noalias nobuiltin nocapture
		nocreateundeforpoison nofpclass
		nofree nonnull norecurse noreturn noundef range readnone readonly returned returns_twice speculatable sret
		vscale_range willreturn writable writeonly`
	// No run unwinds, has a second thread, is called back, changes the rounding mode or has memory at null.
	vacuousAttributes = `convergent dead_on_unwind nocallback nodivergencesource nosync nounwind null_pointer_is_valid
		strictfp`
	// These are about the calling convention, or ask for or against some treatment.
	harmlessAttributes = `alignstack alwaysinline cold disable_sanitizer_instrumentation elementtype fn_ret_thunk_extern
		hot hybrid_patchable immarg inlinehint inreg jumptable minsize nest nocf_check noduplicate noext noimplicitfloat
		noinline nomerge nonlazybind nooutline noprofile noredzone nosanitize_* optdebug optforfuzzing optnone optsize
		safestack sanitize_* shadowcallstack signext skipprofile speculative_load_hardening ssp sspreq sspstrong
		swiftasync swiftself uwtable zeroext`

	modelledStrings = `approx-func-fp-math denormal-fp-math denormal-fp-math-f32 less-precise-fpmad no-builtin-*
		no-builtins no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math reciprocal-estimates unsafe-fp-math`
	harmlessStrings = `aarch64-jump-table-hardening alloc-family backchain branch-protection-pauth-lr
		branch-target-enforcement call-inline-cost call-threshold-bonus correctly-rounded-divide-sqrt-fp-math
		disable-tail-calls dontcall-error dontcall-warn fentry-call fmv-features fp-contract-model frame-pointer
		function-inline-* function-instrument gc-leaf-function guarded-control-stack indirect-tls-seg-refs
		inline-remark instrument-function-* min-legal-vector-width no-frame-pointer-elim* no-inline-line-tables
		no-jump-tables no-realign-stack no-stack-arg-probe no-trapping-math no_callee_saved_registers
		no_caller_saved_registers patchable-function* prefer-vector-width probe-stack profile-sample-accurate
		ptrauth-* relocation-model sample-profile-suffix-elision-policy sign-return-address* split-stack
		ssp-buffers-size stack-probe-size stack-protector-buffer-size stackrealign target-abi target-cpu
		target-features trap-func-name tune-cpu uniform-work-group-size use-sample-profile use-soft-float
		warn-stack-size wasm-import-* xray-* zero-call-used-regs`

	modelledMetadata = `alias.scope align callees dereferenceable dereferenceable_or_null fpmath invariant.load
		llvm.access.group llvm.loop llvm.mem.parallel_loop_access noalias nofpclass nonnull noundef range tbaa tbaa.struct`
	harmlessMetadata = `DIAssignID PGOFuncName PGOName alloc_token annotation associated callee_type callsite dbg
		exclude func_sanitize guid heapallocsite implicit.ref irr_loop kcfi_type llvm.preserve.access.index make.implicit
		memprof misexpect mmra nontemporal nosanitize pcsections prof section_prefix srcloc stack-protector type
		unpredictable`
)

var (
	knownAttributes = listOf(modelledAttributes, vacuousAttributes, harmlessAttributes)
	knownStrings    = listOf(modelledStrings, harmlessStrings)
	knownMetadata   = listOf(modelledMetadata, harmlessMetadata)
	// Only the C library's own allocators, which are modelled by name, may have these.
	allocatorAttributes = listOf("allocalign allockind allocptr")
	// Some passes know what these runtimes do.
	runtimeFunctions    = listOf("__kmpc_* __tgt_* omp_* ompx_* objc_* __ockl_* __ocml_* __llvm_profile_*")
	knownBundles        = listOf("cfguardtarget convergencectrl deopt funclet kcfi")
	knownLoopProperties = listOf(`llvm.loop.align llvm.loop.disable_nonforced llvm.loop.distribute.*
		llvm.loop.estimated_trip_count llvm.loop.interleave.* llvm.loop.isdistributed llvm.loop.isvectorized
		llvm.loop.licm_versioning.* llvm.loop.mustprogress llvm.loop.parallel_accesses llvm.loop.peeled.*
		llvm.loop.pipeline.* llvm.loop.unroll* llvm.loop.unswitch.* llvm.loop.vectorize.* llvm.licm.disable
		llvm.vectorizer.*`)
)

// unknownPromise names the first promise of a function, or of a call in it, that is not on the lists, or returns "".
func unknownPromise(f *ir.Func) string {
	if f.Prologue != nil {
		return "prologue data"
	}
	if runtimeFunctions.has(f.Name) {
		return "the runtime function " + f.Name
	}
	if found := cmp.Or(unknownInHeader(f, false), unknownMetadata(f.Meta)); found != "" {
		return found
	}
	for v := range f.Instrs() {
		found := unknownMetadata(v.Meta)
		switch {
		case found != "":
		case v.Op.IsCall():
			found = unknownInCall(v)
		case v.Flags&(ir.InAlloca|ir.SwiftError) != 0:
			found = "an inalloca or swifterror alloca"
		}
		if found != "" {
			return found
		}
	}
	return ""
}

func unknownInHeader(f *ir.Func, allocator bool) string {
	found := cmp.Or(unknownAttribute(f.Attrs, nil, allocator), unknownAttribute(f.RetAttrs, f.Result(), allocator))
	for i, attrs := range f.ParamAttrs {
		found = cmp.Or(found, unknownAttribute(attrs, f.Params[i].Type, allocator))
	}
	return found
}

func unknownInCall(v *ir.Value) (found string) {
	callee := v.Callee()
	allocator := callee != nil && routines[callee.Name].run != nil
	if callee != nil && callee.IsDeclaration() && v.Intrinsic() == "" { // LLVM knows best what an intrinsic promises
		found = cmp.Or(unknownInHeader(callee, allocator), unknownMetadata(callee.Meta))
	}
	if v.Extra == nil {
		return found
	}
	found = cmp.Or(found, unknownAttribute(v.Extra.Attrs, nil, allocator),
		unknownAttribute(v.Extra.RetAttrs, v.Type, allocator))
	for i, attrs := range v.Extra.ArgAttrs {
		found = cmp.Or(found, unknownAttribute(attrs, v.Args[i].Type, allocator))
	}
	for _, bundle := range v.Extra.Bundles {
		if assumed := v.Intrinsic() == "assume"; assumed && !knownAssumptions.has(bundle.Tag) ||
			!assumed && !knownBundles.has(bundle.Tag) {
			return `the operand bundle "` + bundle.Tag + `"`
		}
	}
	return found
}

func unknownAttribute(attrs ir.Attrs, on *ir.Type, allocator bool) string {
	for _, attr := range attrs {
		switch {
		case attr.Quoted && !knownStrings.has(attr.Name):
			return `the attribute "` + attr.Name + `"`
		case attr.Quoted, allocator && allocatorAttributes.has(attr.Name):
		case !knownAttributes.has(attr.Name), attr.Name == "nofpclass" && on != nil && on.IsAggregate():
			return "the attribute " + attr.Name
		}
	}
	return ""
}

func unknownMetadata(attachments []ir.Attachment) string {
	for _, attached := range attachments {
		switch fields := attached.Node.Fields; {
		case !knownMetadata.has(attached.Kind):
			return "the metadata !" + attached.Kind
		case attached.Kind == "tbaa" && len(fields) > 0 && firstNode(fields[0].Node) != nil:
			return "!tbaa in the format with sizes"
		case attached.Kind == "llvm.loop":
			for _, field := range fields {
				if name := propertyName(field.Node); name != "" && !knownLoopProperties.has(name) {
					return "the loop property " + name
				}
			}
		}
	}
	return ""
}

func firstNode(node *ir.Metadata) *ir.Metadata {
	if node == nil || len(node.Fields) == 0 {
		return nil
	}
	return node.Fields[0].Node
}

// propertyName returns the string that a node such as !{!"llvm.loop.unroll.count", i32 4} starts with, or "".
func propertyName(node *ir.Metadata) string {
	if node == nil || node.Kind != "" || len(node.Fields) == 0 || !strings.HasPrefix(node.Fields[0].Text, `!"`) {
		return ""
	}
	return strings.Trim(node.Fields[0].Text, `!"`)
}

// asksForVectors reports whether loop metadata has a hint that LLVM takes as leave to reorder floating-point sums.
func asksForVectors(node *ir.Metadata, depth int) bool {
	const deepest = 6 // of follow-up properties, which can be cyclic
	if node == nil || node.Kind != "" || depth > deepest {
		return false
	}
	switch propertyName(node) {
	case "llvm.loop.vectorize.enable", "llvm.vectorizer.enable":
		return len(node.Fields) < 2 || fieldNumber(node.Fields[1]) != 0
	case "llvm.loop.vectorize.width", "llvm.vectorizer.width":
		return len(node.Fields) < 2 || fieldNumber(node.Fields[1]) > 1
	}
	return slices.ContainsFunc(node.Fields, func(field ir.Field) bool {
		return field.Node != node && asksForVectors(field.Node, depth+1)
	})
}

// floatAttributes are the string attributes that act as fast-math flags on a whole function.
var floatAttributes = map[string]ir.Flags{
	"unsafe-fp-math": unsafeMath, "no-nans-fp-math": ir.NNaN, "no-infs-fp-math": ir.NInf,
	"no-signed-zeros-fp-math": ir.NSZ, "approx-func-fp-math": ir.AFn, "less-precise-fpmad": ir.Contract,
	"reciprocal-estimates": ir.ARcp,
}

func impliedFloatFlags(attrs ir.Attrs) (flags ir.Flags) {
	for _, attr := range attrs {
		if attr.Quoted && attr.Value != "false" {
			flags |= floatAttributes[attr.Name]
		}
	}
	return flags
}
