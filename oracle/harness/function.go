package harness

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// Function is a function with what matters, for running it, in all that it can refer to.
type Function struct {
	*ir.Func
	Venue
	// Obstacle says why it cannot run, in words that do not name it, or is "".
	Obstacle string
	// Reached are the definitions that it can call, itself first.
	Reached []*ir.Func
	// VLens are the vector lengths to run it at. Only if it is Scalable may its results depend on them.
	VLens    []int
	Scalable bool
	// Unfamiliar says that its code may hold instructions that the machine lacks.
	Unfamiliar bool
	// Apart says that it needs an object of its own: it defines a name that llc may call on behalf of another.
	Apart bool

	variables []*ir.Global
	declared  []*ir.Func // other than intrinsics
	doubted   []machine.Group
	floats    bool // it has values of such a type

	object  int            // that holds its code
	frame   *frame         // nil for a direct call
	thunk   machine.Symbol // if it has a frame
	stubbed []*stub        // that some run of it calls
}

// surveyor walks what a function can refer to.
type surveyor struct {
	*Function
	harness *Harness
	home    *platform
	seen    map[*ir.Global]bool

	vectors   bool       // it has values of such a type
	sensitive []*ir.Type // the types of its calls that pass floats or vectors
}

// Survey works out whether and where a function of the module can run.
func (h *Harness) Survey(f *ir.Func) *Function {
	home := h.platformOf(f)
	s := surveyor{harness: h, home: home, seen: map[*ir.Global]bool{},
		Function: &Function{Func: f, Venue: home.Venue, VLens: home.vlens, Obstacle: cmp.Or(home.obstacle, h.obstacle)}}
	s.global(&f.Global)
	for _, call := range s.sensitive {
		s.refuseIf(slices.ContainsFunc(s.Reached[1:], func(other *ir.Func) bool { return !sameSubtarget(f, other, call) }),
			"it passes floats or vectors between functions with different features")
	}
	s.refuseIf(s.Apart && s.floats, definesRoutine)
	s.refuseIf(h.command.Values("enable-ipra") != nil && (f.Linkage == "internal" || f.Linkage == "private"),
		"under -enable-ipra an internal function keeps to no convention")
	s.refuseIf(f.Linkage == "available_externally", "llc emits no code for it")
	if !s.vectors && !s.Scalable && s.VLens != nil {
		s.VLens = s.VLens[:1]
	}
	return s.Function
}

const definesRoutine = "it defines a routine that llc's code may call"

func (s *surveyor) refuseIf(condition bool, obstacle string) {
	if condition && s.Obstacle == "" {
		s.Obstacle = obstacle
	}
}

func (s *surveyor) global(g *ir.Global) {
	if s.seen[g] {
		return
	}
	s.seen[g] = true
	s.refuseIf(g.ThreadLocal != "" && (g.Init == nil || g.Align > machine.MaxTLSAlign),
		"a thread-local variable of another module")
	s.refuseIf(g.Kind == ir.IFunc, "an indirect function")
	if g.Kind == ir.Variable {
		s.variables = append(s.variables, g)
	}
	if g.Init != nil {
		s.constant(g.Init)
	}
	if f := g.Func; f != nil && !strings.HasPrefix(f.Name, "llvm.") {
		s.function(f)
	}
}

func (s *surveyor) constant(v *ir.Value) {
	if v.Op == ir.GlobalRef {
		s.global(v.Global)
	}
	s.refuseIf(v.Op == ir.InlineAsm, "inline asm")
	for _, arg := range v.Args {
		s.constant(arg)
	}
}

var (
	// conventions are those whose functions can be called like any other, and return.
	conventions = regexp.MustCompile(`^((c|fast|cold|tail|swift|swifttail|preserve_(most|all|none)|cxx_fast_tls|win64|` +
		`x86_64_sysv|x86_(regcall|vectorcall|stdcall|fastcall|thiscall)|intel_ocl_bi|arm_(apcs|aapcs|aapcs_vfp))cc|` +
		`aarch64_(sve_)?vector_pcs)?$`)
	// ownEnvironment are the attributes of functions that need more around them than a call gives.
	ownEnvironment = []string{"interrupt", "naked", "shadowcallstack", "safestack", "split-stack", "sanitize_memtag",
		"cmse_nonsecure_entry", "no_callee_saved_registers", "aarch64_pstate_sm_enabled", "aarch64_pstate_sm_body",
		"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za"}
	// llc turns operations into calls of these names, and of the mathematical ones only for floats.
	integerRoutine = regexp.MustCompile(`^(mem(cpy|move|set|cmp)|bcmp|__(aeabi|atomic|sync|gnu)_\w+|__\w+[sdt][if]\d?)$`)
	mathRoutine    = regexp.MustCompile(`^(a?(sin|cos|tan)h?|atan2|sincos|(exp|log)(2|10)?|pow|sqrt|cbrt|fma|fmod|fmin|` +
		`fmax|floor|ceil|trunc|l?l?(round|rint)|roundeven|nearbyint|ldexp|frexp|modf|copysign)[fl]?$`)
)

func (s *surveyor) function(f *ir.Func) {
	s.refuseIf(f.CallConv != "" && !conventions.MatchString(f.CallConv), "the calling convention "+f.CallConv)
	if f.IsDeclaration() {
		s.declared = append(s.declared, f)
		return
	}
	s.Reached = append(s.Reached, f)
	p := s.harness.platformOf(f)
	s.refuseIf(p.Venue != s.Venue || p.obstacle != "" || !slices.Equal(p.vlens, s.home.vlens),
		"a callee is for another target")
	s.refuseIf(f.Prologue != nil || slices.ContainsFunc(ownEnvironment, f.Attrs.Has), "a function with its own prologue")
	s.refuseIf(integerRoutine.MatchString(f.Name), definesRoutine)
	s.Apart = s.Apart || mathRoutine.MatchString(f.Name)
	s.Unfamiliar, s.doubted = s.Unfamiliar || !p.familiar, append(s.doubted, p.doubted...)

	inexact := p.inexact
	if p.target != nil && (p.target.Has("a5") || p.target.Has("a8")) && f.Attrs.Value("unsafe-fp-math") == "true" {
		inexact = flushesFloats
	}
	for _, param := range f.Params {
		s.note(param.Type)
	}
	for v := range f.Instrs() {
		s.instruction(v)
		s.refuseIf(inexact != "" && rounds(v, inexact != flushesFloats), inexact)
	}
}

// rounds reports whether an instruction computes a float, or on the x87 anything that may keep more bits.
func rounds(v *ir.Value, onX87 bool) bool {
	if onX87 {
		return v.Type.Scalar() == ir.Float || v.Type.Scalar() == ir.Double
	}
	return v.Type == ir.Float && (v.Op == ir.FAdd || v.Op == ir.FSub || v.Op == ir.FMul || v.Intrinsic() != "")
}

func (s *surveyor) instruction(v *ir.Value) {
	s.note(v.Type)
	if v.Elem != nil {
		s.Scalable = s.Scalable || isScalable(v.Elem)
	}
	if name := v.Intrinsic(); name != "" {
		s.Scalable = s.Scalable || name == "vscale" || strings.HasPrefix(name, "aarch64.sve.")
		s.vectors = s.vectors || strings.HasPrefix(name, "mem")
		s.refuseIf(strings.HasPrefix(name, "eh.return"), "a function with its own prologue") // saves the result registers
	} else if v.Op.IsCall() {
		if passesFloatsOrVectors(v.Elem) && !slices.Contains(s.sensitive, v.Elem) {
			s.sensitive = append(s.sensitive, v.Elem)
		}
		s.refuseIf(!agreesWithCallee(v), "a call and its callee disagree on how to pass a value")
	}
	for _, arg := range v.Args {
		if arg.IsConstant() {
			s.note(arg.Type)
			s.constant(arg)
		}
	}
}

func (s *surveyor) note(t *ir.Type) {
	const firstSpecialSpace = 256 // x86's segments, and pointers of another width
	s.Scalable, s.vectors = s.Scalable || isScalable(t), s.vectors || t.IsVector()
	s.floats = s.floats || t.Scalar().IsFloat()
	s.refuseIf(t.Scalar().IsPointer() && t.Scalar().Space >= firstSpecialSpace, "an address space of the target's own")
}

func anyScalar(t *ir.Type, is func(*ir.Type) bool) bool {
	if !t.IsAggregate() {
		return is(t)
	}
	return t.Elem != nil && anyScalar(t.Elem, is) ||
		slices.ContainsFunc(t.Fields, func(field *ir.Type) bool { return anyScalar(field, is) })
}

func isScalable(t *ir.Type) bool { return anyScalar(t, func(t *ir.Type) bool { return t.Scalable }) }

func passesFloatsOrVectors(signature *ir.Type) bool {
	has := func(t *ir.Type) bool {
		return anyScalar(t, func(t *ir.Type) bool { return t.IsFloat() || t.IsVector() })
	}
	return has(signature.Elem) || slices.ContainsFunc(signature.Fields, has)
}

func agreesWithCallee(call *ir.Value) bool {
	callee := call.Callee()
	if callee == nil || callee.ValueType != call.Elem {
		return true // the interpreter does not run a call of another type
	}
	same := func(a, b ir.Attrs) bool {
		return !slices.ContainsFunc(abiAttrs, func(name string) bool {
			x, inA := a.Get(name)
			y, inB := b.Get(name)
			return inA != inB || x != y
		}) && (!a.Has("byval") || a.Value("align") == b.Value("align"))
	}
	for i, attrs := range callee.ParamAttrs {
		if !same(attrs, call.ArgAttrs(i)) {
			return false
		}
	}
	// A caller may ignore that the result comes extended.
	return call.Extra == nil || len(Passing(call.Extra.RetAttrs)) == 0 || same(callee.RetAttrs, call.Extra.RetAttrs)
}

var assemblyWord = regexp.MustCompile(`[\w.]+`)

// Excuse says why a wrong result may be the fault of the emulator or of the run-time library, or returns "".
func (h *Harness) Excuse(ctx context.Context, f *Function) (string, error) {
	if !f.floats || f.doubted == nil && !f.Unfamiliar && f.Machine != machine.RV32 {
		return "", nil
	}
	job := llvm.Job{Command: h.ObjectCommand(f.Venue).Without("filetype"), Funcs: []*ir.Func{f.Func}, Callees: true}
	parts, err := h.release.RunBatch(ctx, job)
	if err != nil {
		return "", err
	}
	doubted := f.doubted
	if strings.Contains(strings.Join(parts[0].Warnings, "\n"), "ignoring processor") {
		doubted = allFloatRoutines // llc then assumes no features at all
	}
	words := assemblyWord.FindAllString(string(parts[0].Stdout), -1)
	for _, word := range words {
		switch {
		case slices.Contains(doubted, f.Machine.Routine(f.ABI, word)):
			return "it needs " + word + " with another calling convention", nil
		case f.Machine == machine.RV32 && strings.HasPrefix(word, "vfslide1") && slices.Contains(words, "e64"):
			return "QEMU cuts the double of a vfslide1 to 32 bits on RV32", nil
		}
	}
	return "", nil
}
