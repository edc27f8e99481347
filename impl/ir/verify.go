package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Verify reports the first thing in m that LLVM would reject: in types, operands, flags, phis, dominance, attributes,
// linkage and the common intrinsics. It does not check debug information or the intrinsics of single targets. The
// error is an *Error.
func Verify(m *Module) (err error) {
	defer catch(&err)
	c := &verifier{module: m}
	for _, g := range m.Globals {
		c.global, c.at = g, nil
		c.variable(g)
	}
	for _, f := range m.Funcs {
		c.function(f)
	}
	return nil
}

// VerifyFunc is Verify for one function, at a cost that does not depend on the rest of its module.
func VerifyFunc(f *Func) (err error) {
	defer catch(&err)
	c := &verifier{module: f.Module}
	c.function(f)
	return nil
}

type verifier struct {
	module *Module
	global *Global
	at     *Value // the instruction being checked
	dom    *DomTree
	blocks []blockState // by ID
	// checked holds the intrinsics whose signature is right. Like LLVM, it looks only at those that are called.
	checked map[*Func]bool
}

type blockState struct {
	present bool
	edges   int    // into the block whose phis are being checked
	input   *Value // of the phi being checked
}

func (c *verifier) fail(format string, args ...any) {
	e := &Error{File: c.module.Filename, Line: c.global.Line}
	where := "@" + c.global.Name
	if v := c.at; v != nil {
		e.Line = cmp.Or(v.Line, e.Line)
		if where = v.Op.String() + " in " + where; v.Name != "" {
			where = "%" + v.Name + " = " + where
		}
	}
	e.Cause = fmt.Sprintf(format, args...) + " (" + where + ")"
	panic(e)
}

func (c *verifier) require(ok bool, cause string) {
	if !ok {
		c.fail("%s", cause)
	}
}

func (c *verifier) linkage(g *Global) {
	if g.isExternal() {
		c.require(g.Linkage == "" || g.Linkage == "extern_weak", "a declaration must have external linkage")
		c.require(g.Comdat == "", "a declaration cannot be in a comdat")
	} else {
		c.require(g.Linkage != "extern_weak", "a definition cannot be extern_weak")
	}
	local := g.Linkage == "private" || g.Linkage == "internal"
	c.require(!local || g.Visibility == "", "a symbol with local linkage must have default visibility")
	c.require(g.Align == 0 || isAlignment(g.Align), "the alignment is no power of two")
}

func (c *verifier) variable(g *Global) {
	c.linkage(g)
	if g.Init != nil {
		c.constant(g.Init)
	}
	if g.Kind != Variable {
		c.require(g.Init != nil && g.Init.Type.IsPointer(), "an alias needs a pointer as its target")
		target := g.Init.Global
		c.require(target != g && (target == nil || !target.isExternal()), "an alias must point to a definition")
		return
	}
	c.require(!g.ValueType.scales, "a global cannot hold a scalable vector")
	c.require(g.Init == nil || g.Init.Type == g.ValueType, "the initial value has the wrong type")
	c.require(g.Init == nil || g.ValueType.IsSized(), "a variable that is defined needs a sized type")
	c.require(g.Linkage != "appending" || g.ValueType.Kind == ArrayKind, "only an array can have appending linkage")
	c.require(g.Linkage != "common" || !g.Constant && g.Comdat == "", "a common symbol is not constant and has no comdat")
}

func (c *verifier) function(f *Func) {
	c.global, c.at = &f.Global, nil
	c.header(f)
	if f.IsDeclaration() {
		return
	}
	c.blocks = resized(c.blocks, f.numBlocks)
	for _, b := range f.Blocks {
		c.blocks[b.ID].present = true
	}
	for _, b := range f.Blocks {
		c.structure(b)
	}
	c.at = nil
	c.require(len(f.Entry().Preds) == 0, "the entry block cannot be the target of a branch")
	c.dom = Dominators(f)
	for _, b := range f.Blocks {
		for v := b.first; v != nil; v = v.next {
			c.at = v
			c.operands(v)
			c.instruction(v)
		}
		c.phis(b)
	}
}

func (c *verifier) header(f *Func) {
	c.linkage(&f.Global)
	c.require(f.Linkage != "common" && f.Linkage != "appending", "a function cannot have this linkage")
	c.require(len(f.Params) == len(f.ValueType.Fields), "the parameters do not match the signature")
	c.require(!f.ValueType.Variadic || f.CallConv != "fastcc" && f.CallConv != "coldcc",
		"the calling convention has no variable arguments")
	intrinsic := strings.HasPrefix(f.Name, "llvm.")
	for i, param := range f.Params {
		t := param.Type
		c.require(t == f.ValueType.Fields[i], "the parameters do not match the signature")
		c.require(t != Label && (intrinsic || t != MetadataType && t != Token), "only an intrinsic takes such a parameter")
		c.valueAttrs(f.ParamAttrs[i], t, onParam)
		c.require(intrinsic || !f.ParamAttrs[i].Has("immarg"), "immarg is for intrinsics")
		c.require(!f.ParamAttrs[i].Has("returned") || t == f.Result(), "a returned parameter must have the result's type")
		c.require(i < 2 && f.Result() == Void || !f.ParamAttrs[i].Has("sret"), "sret needs a void function's first places")
	}
	c.valueAttrs(f.RetAttrs, f.Result(), onResult)
	c.functionAttrs(f.Attrs)
	for _, v := range [...]*Value{f.Personality, f.Prefix, f.Prologue} {
		if v != nil {
			c.constant(v)
		}
	}
	c.require(f.Personality == nil || !f.IsDeclaration(), "a declaration cannot have a personality")
	c.require(!intrinsic || f.IsDeclaration(), "an intrinsic cannot be defined")
}

// structure checks what the dominator tree relies on.
func (c *verifier) structure(b *Block) {
	if c.at = b.last; b.Terminator() == nil {
		c.fail("block %%%s does not end in a terminator", b.Name)
	}
	for v := b.first; v != nil; v = v.next {
		c.at = v
		c.require(v == b.last || !v.Op.IsTerminator(), "a terminator stands in the middle of a block")
		c.require(v.Op != Phi || v.prev == nil || v.prev.Op == Phi, "phis must stand together at the top of a block")
		c.require(v.Op != Phi || len(v.Args) == len(v.Blocks), "a phi needs one block for each value")
		for _, target := range v.Blocks {
			c.require(target != nil && target.Func == b.Func && c.blocks[target.ID].present,
				"a block is named that is not in the function")
		}
	}
}

func (c *verifier) operands(v *Value) {
	for i, arg := range v.Args {
		switch {
		case arg == nil:
			c.fail("operand %d is missing", i)
		case !arg.tracked:
			if arg.Op != GlobalRef || !v.Op.IsCall() || i != len(v.Args)-1 {
				c.constant(arg)
			} else if !arg.Global.isIn(c.module) {
				c.fail("@%s is not in the module", arg.Global.Name)
			}
		case !v.Block.Func.holds(arg) || arg.Block != nil && !c.blocks[arg.Block.ID].present:
			c.fail("operand %d, %%%s, is not in the function", i, arg.Name)
		case arg.Type == Void:
			c.fail("operand %d has no value", i)
		case !c.dom.DominatesUse(arg, Use{v, i}):
			c.fail("%s does not dominate its use", NamesOf(v.Block.Func).Value(arg))
		}
	}
}

func (c *verifier) constant(v *Value) {
	c.require(!v.tracked, "a constant holds an instruction or a parameter")
	for _, arg := range v.Args {
		c.constant(arg)
	}
	switch t := v.Type; v.Op {
	case ConstInt, ConstFloat:
		c.require(t.Bits == v.Int.width && t.IsInt() == (v.Op == ConstInt), "a number does not have its type's width")
	case Null:
		c.require(t.IsPointer(), "null must be a pointer")
	case Zero, Undef, Poison:
		c.require(t != Void && t != Label && t.Kind != FuncKind, "no constant has this type")
	case Splat:
		c.require(t.IsVector() && v.Args[0].Type == t.Elem, "a splat's lane does not match its type")
	case Aggregate:
		c.require(!t.Scalable && t.Members() == len(v.Args), "a constant has the wrong number of members")
		for i, member := range v.Args {
			c.require(member.Type == t.Member(i), "a constant's member has the wrong type")
		}
	case GlobalRef:
		if !v.Global.isIn(c.module) {
			c.fail("@%s is not in the module", v.Global.Name)
		}
		c.require(v.Global.Func == nil || v.Global.Func.intrinsic == "" || c.at != nil && c.at.Extra != nil &&
			len(c.at.Extra.Bundles) > 0, "an intrinsic has no address")
	case BlockAddress:
		b := v.Blocks[0]
		c.require(b.Func.isIn(c.module) && slices.Index(b.Func.Blocks, b) > 0, "a blockaddress names no block that has one")
	case Bytes, OpaqueConst, InlineAsm, MetadataValue:
	default:
		c.operation(v)
	}
}

func (c *verifier) phis(b *Block) {
	for phi := b.first; phi.Op == Phi; phi = phi.next {
		c.at = phi
		if len(phi.Blocks) != len(b.Preds) {
			c.fail("the phi has %d inputs, but %d edges enter its block", len(phi.Blocks), len(b.Preds))
		}
		for _, pred := range b.Preds {
			c.blocks[pred.ID].edges++
			c.blocks[pred.ID].input = nil
		}
		for i, from := range phi.Blocks {
			state := &c.blocks[from.ID]
			if state.edges--; state.edges < 0 {
				c.fail("the phi's input from %s matches no edge", NamesOf(b.Func).Block(from))
			}
			c.require(state.input == nil || Same(state.input, phi.Args[i]), "a phi has two values for one predecessor")
			state.input = phi.Args[i]
		}
	}
}

var exclusiveAttrs = [...][2]string{
	{"zeroext", "signext"}, {"readnone", "readonly"}, {"readnone", "writeonly"}, {"readonly", "writeonly"},
	{"byval", "sret"}, {"byval", "inreg"}, {"byval", "byref"}, {"writable", "readonly"}, {"writable", "readnone"},
	{"noinline", "alwaysinline"}, {"optnone", "optsize"}, {"optnone", "minsize"},
}

func (c *verifier) compatible(attrs Attrs) {
	if len(attrs) < 2 {
		return
	}
	for _, pair := range exclusiveAttrs {
		if attrs.Has(pair[0]) && attrs.Has(pair[1]) {
			c.fail("%s and %s exclude each other", pair[0], pair[1])
		}
	}
}

func (c *verifier) functionAttrs(attrs Attrs) {
	c.compatible(attrs)
	c.require(!attrs.Has("optnone") || attrs.Has("noinline"), "optnone needs noinline")
	for _, attr := range attrs {
		if place := attrPlaces[attr.Name]; !attr.Quoted && place != 0 && place&onFunc == 0 {
			c.fail("%s is no attribute of a function", attr.Name)
		}
	}
}

func (c *verifier) valueAttrs(attrs Attrs, t *Type, place attrPlace) {
	c.compatible(attrs)
	for _, attr := range attrs {
		if attr.Quoted {
			continue
		}
		fits := t != Void
		switch attr.Name {
		case "noundef", "immarg", "inreg", "returned", "noext", "alignstack", "nofree", "swiftself", "swiftasync":
		case "zeroext", "signext", "allocalign":
			fits = t.IsInt()
		case "range":
			width, _, _ := strings.Cut(attr.Value, " ")
			fits = width == t.Scalar().text
		case "nofpclass":
			fits = isFloating(t)
		case "align":
			fits = t.Scalar().IsPointer()
		default:
			fits = t.IsPointer() && (attr.Type == nil || attr.Type.IsSized() || attr.Name == "elementtype" ||
				attr.Name == "sret")
		}
		if !fits || attrPlaces[attr.Name]&place == 0 {
			c.fail("the attribute %s does not apply to this %s", attr.Name, t)
		}
	}
}

// isFloating reports whether the type can carry fast-math flags.
func isFloating(t *Type) bool {
	if t.Kind == StructKind && t.Name == "" && len(t.Fields) > 0 {
		first := t.Fields[0]
		return first.Scalar().IsFloat() && !slices.ContainsFunc(t.Fields, func(field *Type) bool { return field != first })
	}
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	return t.Scalar().IsFloat()
}
