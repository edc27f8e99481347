package dialect

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/ir/typed"
)

// LastTyped is the last release that is given typed pointers.
const LastTyped = 14

// Write prints m, lowered if it was not yet, as the release reads it. It leaves m alone. The error is an
// *ir.InexpressibleError.
func Write(m *ir.Module, major int) (string, error) {
	if major >= Newest && !holdsRetired(m, major) {
		return m.String(), nil
	}
	m = m.Clone()
	Lower(m, major)
	if err := check(m, major); err != nil {
		return "", err
	}
	if major < Newest {
		respell(m, major)
	}
	if major > LastTyped {
		return m.String(), nil
	}
	text, err := typed.Write(m)
	if refusal := (*ir.InexpressibleError)(nil); errors.As(err, &refusal) {
		refusal.Dialect = name(major) + " with typed pointers"
	}
	return text, err
}

func name(major int) string { return "LLVM " + strconv.Itoa(major) }

func holdsRetired(m *ir.Module, major int) bool {
	isRetired := func(c *ir.Value) bool { return c != nil && retired(c, major) }
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if slices.ContainsFunc(v.Args, isRetired) {
				return true
			}
		}
	}
	return slices.ContainsFunc(m.Globals, func(g *ir.Global) bool { return isRetired(g.Init) })
}

// check finds what the release lacks and lowering cannot take away.
func check(m *ir.Module, major int) error {
	for _, g := range m.Globals {
		if what := missingIn(g.Init, major); what != "" {
			return &ir.InexpressibleError{Dialect: name(major), What: what + " in @" + g.Name}
		}
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if what := missingIn(v, major); what != "" {
				return &ir.InexpressibleError{Dialect: name(major), What: what, Function: f.Name}
			}
		}
	}
	return nil
}

func missingIn(v *ir.Value, major int) string {
	switch {
	case v == nil:
		return ""
	case retired(v, major):
		return "a constant expression that it has retired"
	case v.Op.IsCall() && intrinsicSince[v.Intrinsic()] > major:
		return "llvm." + v.Intrinsic()
	case (v.Op == ir.AtomicRMW || v.Op == ir.OpaqueConst) && keywordSince[v.Extra.Text] > major:
		return v.Op.String() + " " + v.Extra.Text
	case v.Type.Kind == ir.TargetKind && major < 16:
		return "the type " + v.Type.String()
	case v.Op == ir.Load && v.IsAtomic() && v.Type.IsVector() && major < 22:
		return "an atomic load of a vector"
	}
	for _, arg := range v.Args {
		if arg.IsConstant() {
			if what := missingIn(arg, major); what != "" {
				return what
			}
		}
	}
	return ""
}

// respell leaves the meaning of a lowered module as it is. The result is good only for printing.
func respell(m *ir.Module, major int) {
	respellConstant := func(c *ir.Value) *ir.Value {
		if c.Op == ir.Splat && major < 18 {
			return oldSplat(c)
		}
		return c
	}
	for g := range m.Symbols() {
		g.Init = mapConstant(g.Init, respellConstant)
		g.Properties = slices.DeleteFunc(g.Properties, func(property string) bool {
			keyword, _, _ := strings.Cut(property, " ")
			return propertySince[keyword] > major
		})
	}
	editAttrs(m, func(attrs ir.Attrs) ir.Attrs { return respellAttrs(attrs, major) })
	respellMetadata(m, major, respellConstant)
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			mapOperands(v, respellConstant)
			if v.Op.IsCall() {
				addOldOperand(v)
			}
		}
	}
	for _, f := range m.Funcs {
		respellDeclaration(f, major)
	}
}

func oldSplat(c *ir.Value) *ir.Value {
	t, lane := c.Type, c.Args[0]
	if !t.Scalable {
		return ir.AggregateOf(t, slices.Repeat(c.Args, t.Len)...)
	}
	if ir.Same(lane, ir.ZeroOf(t.Elem)) {
		return ir.ZeroOf(t)
	}
	first := &ir.Value{Op: ir.InsertElement, Type: t, Args: []*ir.Value{ir.PoisonOf(t), lane, ir.Const(ir.I32, 0)}}
	return &ir.Value{Op: ir.ShuffleVector, Type: t, Args: []*ir.Value{first, ir.PoisonOf(t)},
		Extra: &ir.Extra{Indices: make([]int, t.Len)}}
}

func respellAttrs(attrs ir.Attrs, major int) ir.Attrs {
	if major < 21 && attrs.Has("captures") {
		attrs = attrs.Without("captures").With(ir.Attr{Name: "nocapture"})
	}
	if major < 14 && attrs.Has("elementtype") { // the pointee said it
		attrs = attrs.With(ir.Attr{Name: typed.PointeeAttr, Type: attrs[slices.IndexFunc(attrs, hasType)].Type})
		attrs = attrs.Without("elementtype")
	}
	if memory, ok := attrs.Get("memory"); ok && !memory.Quoted && major < 16 {
		attrs = append(attrs.Without("memory"), parseEffects(memory.Value).legacy()...)
	}
	return attrs
}

func hasType(attr ir.Attr) bool { return attr.Type != nil }

// oldOperand returns where releases before 22 have a size or alignment that a function of this arity lacks, or -1.
func oldOperand(f *ir.Func) (at int, t *ir.Type) {
	switch is := func(name string, params int) bool {
		rest, ok := strings.CutPrefix(f.Name, "llvm."+name)
		return ok && (rest == "" || rest[0] == '.') && len(f.Params) == params
	}; {
	case is("lifetime.start", 1), is("lifetime.end", 1):
		return 0, ir.I64
	case is("masked.load", 3), is("masked.gather", 3):
		return 1, ir.I32
	case is("masked.store", 3), is("masked.scatter", 3):
		return 2, ir.I32
	}
	return -1, nil
}

func withParam(signature *ir.Type, at int, t *ir.Type) *ir.Type {
	return ir.FuncType(signature.Elem, false, slices.Insert(slices.Clone(signature.Fields), at, t)...)
}

func addOldOperand(call *ir.Value) {
	if call.Intrinsic() == "" {
		return
	}
	at, t := oldOperand(call.Callee())
	if at < 0 {
		return
	}
	number := int64(-1)
	if at > 0 {
		align, _ := strconv.ParseInt(call.ArgAttrs(at-1).Value("align"), 10, 64)
		number = min(max(align, 1), 1<<29)
		call.SetArgAttrs(at-1, call.ArgAttrs(at-1).Without("align"))
	} else if slot := call.Args[0]; slot.Op == ir.Alloca && slot.Args[0].Op == ir.ConstInt && !slot.Elem.Scalable {
		number = int64(call.Block.Func.Module.Layout.AllocSize(slot.Elem) * slot.Args[0].Int.Uint64())
	}
	args := slices.Insert(slices.Clone(call.Args), at, ir.Const(t, number))
	call.AddArg(args[len(args)-1])
	for i := at; i < len(args)-1; i++ {
		call.SetArg(i, args[i])
	}
	if call.Extra != nil && at < len(call.Extra.ArgAttrs) {
		call.Extra.ArgAttrs = slices.Insert(call.Extra.ArgAttrs, at, nil)
	}
	call.Elem = withParam(call.Elem, at, t)
}

func respellDeclaration(f *ir.Func, major int) {
	name, ok := strings.CutPrefix(f.Name, "llvm.")
	if !ok {
		return
	}
	// LLVM gives an intrinsic its own attributes, and those of another release may not fit.
	f.Attrs, f.RetAttrs = nil, nil
	if at, t := oldOperand(f); at >= 0 {
		added := f.AddParam("", t)
		f.Params = slices.Insert(f.Params[:len(f.Params)-1], at, added)
		f.SetResult(f.Result())
	}
	clear(f.ParamAttrs)
	for intrinsic, until := range experimentalUntil {
		if major <= until && strings.HasPrefix(name, intrinsic+".") {
			f.Rename("llvm.experimental." + name)
		}
	}
	// These gained a suffix for their pointer.
	plain, suffixed := strings.CutSuffix(name, ".p0")
	if suffixed && (major < 18 && strings.HasPrefix(name, "stack") && name != "stackprotector" ||
		major < 19 && strings.HasPrefix(name, "va_") || major < 21 && plain == "thread.pointer") {
		f.Rename("llvm." + plain)
	}
	if major < 19 && strings.HasPrefix(name, "eh.typeid.for.") {
		f.Rename("llvm.eh.typeid.for")
	}
}
