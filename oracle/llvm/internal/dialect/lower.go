package dialect

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Newest is the release whose dialect package ir prints.
const Newest = 22

// Lower changes m in place so that it means to the release what it means to LLVM 22. It drops the flags and
// attributes that the release lacks, and turns the constant expressions that it lacks into instructions.
func Lower(m *ir.Module, major int) {
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			expandConstants(v, major)
		}
	}
	if major >= Newest {
		return
	}
	for _, g := range m.Globals {
		g.Init = mapConstant(g.Init, func(c *ir.Value) *ir.Value { return lowerConstant(c, major) })
	}
	editAttrs(m, func(attrs ir.Attrs) ir.Attrs { return lowerAttrs(attrs, major) })
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			lowerInstruction(v, major)
		}
	}
}

func lowerInstruction(v *ir.Value, major int) {
	if major < 16 && v.Op == ir.Call && v.Intrinsic() == "threadlocal.address" {
		v.ReplaceAllUses(v.Args[0]) // the variable itself stood for this thread's copy
		v.Erase()
		return
	}
	v.Flags &^= flagsMissing(v, major)
	if v.Op == ir.PtrToAddr {
		v.Op = ir.PtrToInt
	}
	mapOperands(v, func(c *ir.Value) *ir.Value { return lowerConstant(c, major) })
	if v.Type.IsVector() && major < 17 {
		v.Meta = slices.DeleteFunc(v.Meta, func(attached ir.Attachment) bool { return attached.Kind == "range" })
	}
	// Up to LLVM 16, to break the promise of such metadata is undefined behaviour, and not just poison.
	if major >= 17 || v.Metadata("range") == nil && v.Metadata("nonnull") == nil && v.Metadata("align") == nil {
		return
	}
	if v.Op.IsCall() {
		v.EnsureExtra().RetAttrs = v.EnsureExtra().RetAttrs.With(ir.Attr{Name: "noundef"})
	} else if v.Op == ir.Load && v.Metadata("noundef") == nil {
		v.Meta = append(v.Meta, ir.Attachment{Kind: "noundef", Node: new(ir.Metadata)})
	}
}

func lowerConstant(c *ir.Value, major int) *ir.Value {
	ranged := c.Op == ir.GEP && c.Extra != nil && major < 19
	if c.Flags&flagsMissing(c, major) == 0 && c.Op != ir.PtrToAddr && !ranged {
		return c
	}
	lowered := *c
	if lowered.Flags &^= flagsMissing(c, major); ranged {
		lowered.Extra = nil
	}
	if c.Op == ir.PtrToAddr {
		lowered.Op = ir.PtrToInt
	}
	return &lowered
}

// mapConstant rebuilds a constant from the inside out. Constants are shared, so none is changed.
func mapConstant(c *ir.Value, change func(*ir.Value) *ir.Value) *ir.Value {
	if c == nil || !c.IsConstant() || len(c.Args) == 0 {
		return c
	}
	rebuilt := c
	for i, arg := range c.Args {
		if changed := mapConstant(arg, change); changed != arg {
			if rebuilt == c {
				fresh := *c
				fresh.Args, rebuilt = slices.Clone(c.Args), &fresh
			}
			rebuilt.Args[i] = changed
		}
	}
	return change(rebuilt)
}

func mapOperands(v *ir.Value, change func(*ir.Value) *ir.Value) {
	for i, arg := range v.Args {
		if changed := mapConstant(arg, change); changed != arg {
			v.SetArg(i, changed)
		}
	}
}

// retired reports whether an operand is or holds a constant expression that the release no longer has.
func retired(c *ir.Value, major int) bool {
	if !c.IsConstant() || len(c.Args) == 0 {
		return false
	}
	if until, listed := expressionUntil[c.Op]; listed && major > until {
		return true
	}
	return slices.ContainsFunc(c.Args, func(arg *ir.Value) bool { return retired(arg, major) })
}

func expandConstants(v *ir.Value, major int) {
	for i, arg := range v.Args {
		if v.Op == ir.LandingPad || !retired(arg, major) {
			continue
		}
		if v.Op != ir.Phi {
			v.SetArg(i, expand(ir.Before(v), arg, major))
		} else if first := slices.Index(v.Blocks, v.Blocks[i]); first < i {
			v.SetArg(i, v.Args[first])
		} else {
			v.SetArg(i, expand(ir.Before(v.Blocks[i].Last()), arg, major))
		}
	}
}

func expand(b *ir.Builder, c *ir.Value, major int) *ir.Value {
	if !retired(c, major) || c.Op == ir.OpaqueConst {
		return c
	}
	args := make([]*ir.Value, len(c.Args))
	for i, arg := range c.Args {
		args[i] = expand(b, arg, major)
	}
	switch c.Op {
	case ir.Splat:
		return b.Splat(c.Type, args[0]).Named("const")
	case ir.Aggregate:
		whole := ir.PoisonOf(c.Type)
		for i, member := range args {
			if c.Type.IsVector() {
				whole = b.Emit(ir.InsertElement, c.Type, whole, member, ir.Const(ir.I32, int64(i))).Named("const")
			} else {
				whole = b.Emit(ir.InsertValue, c.Type, whole, member).Named("const")
				whole.EnsureExtra().Indices = []int{i}
			}
		}
		return whole
	}
	v := b.Emit(c.Op, c.Type, args...).Named("const")
	if v.Flags, v.Pred, v.Elem = c.Flags, c.Pred, c.Elem; c.Extra != nil {
		v.EnsureExtra().Indices = c.Extra.Indices
	}
	return v
}

// editAttrs replaces every list of attributes in the module.
func editAttrs(m *ir.Module, edit func(ir.Attrs) ir.Attrs) {
	each := func(lists []ir.Attrs, more ...*ir.Attrs) {
		for i := range lists {
			lists[i] = edit(lists[i])
		}
		for _, list := range more {
			*list = edit(*list)
		}
	}
	for _, f := range m.Funcs {
		each(f.ParamAttrs, &f.Attrs, &f.RetAttrs)
		for v := range f.Instrs() {
			if v.Op.IsCall() && v.Extra != nil {
				each(v.Extra.ArgAttrs, &v.Extra.Attrs, &v.Extra.RetAttrs)
			}
		}
	}
}

func lowerAttrs(attrs ir.Attrs, major int) ir.Attrs {
	for _, attr := range attrs {
		switch {
		case attr.Quoted:
		case attributeSince[attr.Name] > major, attr.Name == "captures" && attr.Value != "none" && major < 21:
			attrs = attrs.Without(attr.Name)
		case attr.Name == "uwtable" && attr.Value != "" && major < 15:
			attrs = attrs.With(ir.Attr{Name: attr.Name})
		case attr.Name == "dead_on_return" && attr.Value != "":
			attrs = attrs.Without(attr.Name)
		case attr.Name == "memory":
			if text := parseEffects(attr.Value).lowered(major).String(); text != attr.Value {
				attrs = attrs.With(ir.Attr{Name: attr.Name, Value: text})
			}
		}
	}
	return attrs
}

// access is a set of the bits read and write.
type access uint8

var accessNames = []string{"none", "read", "write", "readwrite"}

// effects is the argument of memory(...).
type effects struct{ other, argument, inaccessible, errno access }

func parseEffects(text string) effects {
	var e effects
	for part := range strings.SplitSeq(text, ",") {
		place, name, located := strings.Cut(part, ":")
		if !located {
			place, name = "", part
		}
		kind := access(max(0, slices.Index(accessNames, strings.TrimSpace(name))))
		switch strings.TrimSpace(place) {
		case "":
			e = effects{kind, kind, kind, kind}
		case "argmem":
			e.argument = kind
		case "inaccessiblemem":
			e.inaccessible = kind
		case "errnomem":
			e.errno = kind
		default: // a target's own memory, which was inaccessible memory before LLVM 22
			e.inaccessible |= kind
		}
	}
	return e
}

// lowered returns the least effects that the release can state and that include e.
func (e effects) lowered(major int) effects {
	if major < 21 {
		e.other |= e.errno
		e.errno = e.other
	}
	if major >= 16 {
		return e
	}
	all := e.other | e.argument | e.inaccessible
	if e.other != 0 {
		return effects{all, all, all, all}
	}
	return effects{argument: all * min(e.argument, 1), inaccessible: all * min(e.inaccessible, 1)}
}

func (e effects) String() string {
	var parts []string
	if e.other != 0 || e == (effects{}) {
		parts = append(parts, accessNames[e.other])
	}
	for i, kind := range []access{e.argument, e.inaccessible, e.errno} {
		if kind != e.other {
			parts = append(parts, []string{"argmem: ", "inaccessiblemem: ", "errnomem: "}[i]+accessNames[kind])
		}
	}
	return strings.Join(parts, ", ")
}

// legacy spells lowered effects with the attributes of LLVM 15 and earlier.
func (e effects) legacy() ir.Attrs {
	var attrs ir.Attrs
	if all := e.other | e.argument | e.inaccessible; all != 3 {
		attrs = append(attrs, ir.Attr{Name: []string{"readnone", "readonly", "writeonly"}[all]})
	}
	places := []string{"", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"}
	if place := places[min(e.argument, 1)+2*min(e.inaccessible, 1)]; e.other == 0 && place != "" {
		attrs = append(attrs, ir.Attr{Name: place})
	}
	return attrs
}
