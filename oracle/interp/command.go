package interp

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// leeway is what the options of a command allow beyond the LangRef.
type leeway struct {
	floatFlags           ir.Flags // as if every floating-point operation had them
	flushesAll           bool     // subnormal numbers may be taken for zero
	leastScale, maxScale int      // bounds on vscale; 0 for none
	splitsVolatile       bool     // a volatile access of a matrix becomes one for each column
	refusal              string   // why nothing can be run
}

// Under returns the program as a command of opt, llc or clang reads it: under a data layout, or its own if that is
// nil, and with the command's arguments. Options that change a program's meaning are either modelled, or stop every
// run with the option as the reason.
func (p *Program) Under(layout *ir.Layout, args []string) *Program {
	under := NewProgram(p.module)
	if layout != nil {
		under.layout = layout
	}
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, given := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !given && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			value = args[i+1]
		}
		under.obey(name, value)
	}
	return under
}

const unsafeMath = ir.Reassoc | ir.Contract | ir.ARcp | ir.AFn | ir.NSZ

// floatOptions are the options that act as fast-math flags.
var floatOptions = map[string]ir.Flags{
	"enable-unsafe-fp-math": unsafeMath, "enable-no-nans-fp-math": ir.NNaN, "enable-no-infs-fp-math": ir.NInf,
	"enable-no-signed-zeros-fp-math": ir.NSZ, "enable-approx-func-fp-math": ir.AFn, "limit-float-precision": ir.AFn,
	"enable-double-float-shrink": ir.AFn, "matrix-allow-contract": ir.Contract, "force-vector-width": ir.Reassoc,
	"hexagon-fp-fast-convert": ir.AFn, "nvptx-fma-level": ir.Contract,
}

// unsoundOptions add a promise that the IR does not make, or skip a check that a transformation needs.
var unsoundOptions = strings.Fields(`force-attribute force-remove-attribute forceattrs-csv-path
	attributor-assume-closed-world amdgpu-link-time-closed-world whole-program-visibility
	da-disable-delinearization-checks enable-unsafe-globalsmodref-alias-results loop-flatten-assume-no-overflow
	instcombine-unsafe-select-transform assume-default-is-flat-addrspace scalar-evolution-finite-loop
	polly-ignore-aliasing polly-ignore-inbounds polly-ignore-integer-wrapping polly-ignore-parameter-bounds
	rewrite-map-file matrix-default-layout`)

// meaningPasses change what a program does on purpose: they instrument it, or lower it for a runtime or a linker.
var meaningPasses = strings.Fields(`asan asan-module hwasan msan msan-module tsan tsan-module dfsan nsan rtsan tysan
	sancov sancov-module sanmd-module memprof memprof-module bounds-checking kcfi alloc-token pgo-instr-gen instrprof
	instrorderfile ctx-instr-gen ctx-instr-lower insert-gcov-profiling ee-instrument post-inline-ee-instrument
	poison-checking safe-stack stack-protector aarch64-stack-tagging shadow-stack-gc-lowering cfguard cross-dso-cfi
	lowertypetests wholeprogramdevirt function-import metarenamer internalize atomic-expand
	rewrite-symbols extract-blocks deadarghaX0r
	rewrite-statepoints-for-gc place-safepoints lower-emutls sjlj-eh-prepare sjljehprepare lower-global-dtors
	wasm-lower-em-ehsjlj jmc-instrumenter hipstdpar-select-accelerator-code hipstdpar-interpose-alloc
	amdgpu-simplifylib amdgpu-usenative
	amdgpu-lower-module-lds amdgpu-sw-lower-lds amdgpu-lower-ctor-dtor nvptx-lower-ctor-dtor`)

var passName = regexp.MustCompile(`[\w-]+`)

func (l *leeway) obey(name, value string) {
	off := value == "0" || strings.EqualFold(value, "false")
	switch {
	case name == "passes" || name == "p" || strings.HasPrefix(name, "passes-ep-"):
		for _, pass := range passName.FindAllString(value, -1) {
			l.admit(pass)
		}
	case name == "fp-contract" && value == "fast":
		l.floatFlags |= ir.Contract
	case strings.HasPrefix(name, "denormal-fp-math"):
		l.flushesAll = l.flushesAll || value != "ieee"
	case strings.HasPrefix(name, "riscv-v-vector-bits-"):
		l.boundScale(name, value, 64)
	case strings.HasPrefix(name, "aarch64-sve-vector-bits-"):
		l.boundScale(name, value, 128)
	case name == "freeze-loop-unswitch-cond" && off, name == "tail-predication" && strings.HasPrefix(value, "force"),
		name == "pgo-kind" && strings.Contains(value, "instr-gen"), name == "cspgo-kind" && strings.Contains(value, "gen"),
		!off && slices.Contains(unsoundOptions, name):
		l.refusal = "the option -" + name + " changes what a program means"
	case !off && (name != "force-vector-width" || value != "1"):
		l.floatFlags |= floatOptions[name]
		l.admit(name) // as the legacy pass manager spells passes
	}
}

func (l *leeway) admit(pass string) {
	l.splitsVolatile = l.splitsVolatile || pass == "lower-matrix-intrinsics" || pass == "enable-matrix"
	if slices.Contains(meaningPasses, pass) {
		l.refusal = "the pass " + pass + " changes what a program does on purpose"
	}
}

func (l *leeway) boundScale(name, value string, unit int) {
	if bits, _ := strconv.Atoi(value); bits >= unit && strings.HasSuffix(name, "min") {
		l.leastScale = bits / unit
	} else if bits >= unit {
		l.maxScale = bits / unit
	}
}

// isFloatOperation reports whether an instruction can have fast-math flags.
func isFloatOperation(v *ir.Value) bool {
	switch v.Op {
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem, ir.FNeg, ir.FCmp, ir.FPTrunc, ir.FPExt:
		return true
	case ir.Call, ir.Select, ir.Phi:
		return v.Type.Scalar().IsFloat()
	}
	return false
}
