package analysis

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// DeclaredRange returns the range that !range metadata or a range attribute gives an integer.
func (t *Tracker) DeclaredRange(v *ir.Value) (Range, bool) {
	width := t.width(v)
	if v.Op == ir.Param {
		return attrRange(t.fn.ParamAttrs[v.Index], width)
	}
	if pieces := metadataRanges(v); len(pieces) > 0 {
		all := pieces[0]
		for _, piece := range pieces[1:] {
			all = all.Union(piece, Smallest)
		}
		return all, true
	}
	return resultRange(v, width)
}

func metadataRanges(v *ir.Value) []Range {
	node := v.Metadata("range")
	if node == nil {
		return nil
	}
	var pieces []Range
	for i := 0; i+1 < len(node.Fields); i += 2 {
		lo, hi := node.Fields[i].Value, node.Fields[i+1].Value
		if lo == nil || hi == nil || lo.Op != ir.ConstInt || hi.Type != lo.Type || lo.Type != v.Type.Scalar() {
			return nil
		}
		pieces = append(pieces, Between(lo.Int, hi.Int.AddInt(-1)))
	}
	return pieces
}

func metadataBits(v *ir.Value, width int) Bits {
	pieces := metadataRanges(v)
	known := pick(len(pieces) > 0, noValue(width), unknownBits(width))
	for _, piece := range pieces {
		known = known.either(piece.Bits())
	}
	return known
}

// attrRange reads range(i8 0, 9).
func attrRange(attrs ir.Attrs, width int) (Range, bool) {
	attr, ok := attrs.Get("range")
	if !ok {
		return Range{}, false
	}
	words := strings.Fields(strings.ReplaceAll(attr.Value, ",", " "))
	if len(words) < 2 {
		return Range{}, false
	}
	lo, ok1 := new(big.Int).SetString(words[len(words)-2], 10)
	hi, ok2 := new(big.Int).SetString(words[len(words)-1], 10)
	if !ok1 || !ok2 {
		return Range{}, false
	}
	return Between(ir.BigInt(width, lo), ir.BigInt(width, hi).AddInt(-1)), true
}

// resultAttrs returns the attributes of a call's result: those of the call site, and those of the callee.
func resultAttrs(call *ir.Value) (site, callee ir.Attrs) {
	if !call.Op.IsCall() {
		return nil, nil
	}
	if call.Extra != nil {
		site = call.Extra.RetAttrs
	}
	if f := call.Callee(); f != nil {
		callee = f.RetAttrs
	}
	return site, callee
}

func resultRange(call *ir.Value, width int) (Range, bool) {
	site, callee := resultAttrs(call)
	a, hasA := attrRange(site, width)
	b, hasB := attrRange(callee, width)
	if hasA && hasB {
		return a.Intersect(b, Smallest), true
	}
	return pick(hasA, a, b), hasA || hasB
}

// promise looks up an attribute of a parameter or a call's result, or the metadata of that name on a load.
func (t *Tracker) promise(v *ir.Value, name string) (argument uint64, ok bool) {
	var attr ir.Attr
	switch v.Op {
	case ir.Param:
		attr, ok = t.fn.ParamAttrs[v.Index].Get(name)
	case ir.Load:
		node := v.Metadata(name)
		if node != nil && len(node.Fields) == 1 && node.Fields[0].Value != nil {
			argument = node.Fields[0].Value.Int.Uint64()
		}
		return argument, node != nil
	default:
		site, callee := resultAttrs(v)
		if attr, ok = site.Get(name); !ok {
			attr, ok = callee.Get(name)
		}
	}
	if attr.Value != "" {
		argument, _ = strconv.ParseUint(attr.Value, 10, 64)
	}
	return argument, ok
}

func (t *Tracker) promises(v *ir.Value, names ...string) bool {
	for _, name := range names {
		if _, ok := t.promise(v, name); ok {
			return true
		}
	}
	return false
}

func hasArgAttr(call *ir.Value, i int, name string) bool {
	callee := call.Callee()
	return call.ArgAttrs(i).Has(name) || callee != nil && i < len(callee.ParamAttrs) && callee.ParamAttrs[i].Has(name)
}

// ReturnedArg returns the argument that a call promises to return, or nil.
func ReturnedArg(call *ir.Value) *ir.Value {
	for i, arg := range call.CallArgs() {
		if hasArgAttr(call, i, "returned") {
			return arg
		}
	}
	return nil
}

// Alignment returns the alignment in bytes that a pointer has by its definition alone.
func (t *Tracker) Alignment(v *ir.Value) uint64 {
	switch v.Op {
	case ir.Alloca:
		return pick(v.Align != 0, v.Align, t.layout.Align(v.Elem))
	case ir.GlobalRef:
		switch g := v.Global; {
		case g.Kind != ir.Variable:
			return 1
		case g.Align != 0 || g.ValueType.Opaque:
			return max(g.Align, 1)
		}
		g := v.Global
		if g.Init == nil || g.Linkage != "" && g.Linkage != "private" && g.Linkage != "internal" {
			return t.layout.Align(g.ValueType)
		}
		// LLVM places a variable of this module as its type prefers, and a large one at a multiple of 16.
		return max(t.preferredAlign(g.ValueType), pick[uint64](t.layout.Bits(g.ValueType) > 128, 16, 1))
	}
	align, _ := t.promise(v, "align")
	return max(align, 1)
}

// preferredAlign exceeds the ABI alignment for integers, and arrays of them, that the layout gives as "i8:8:32".
func (t *Tracker) preferredAlign(typ *ir.Type) uint64 {
	for typ.Kind == ir.ArrayKind {
		typ = typ.Elem
	}
	align := t.layout.Align(typ)
	if !typ.IsInt() {
		return align
	}
	for part := range strings.SplitSeq(t.layout.Text, "-") {
		if sizes, ok := strings.CutPrefix(part, typ.String()+":"); ok {
			_, preferred, _ := strings.Cut(sizes, ":")
			if bits, err := strconv.ParseUint(preferred, 10, 16); err == nil && bits&(bits-1) == 0 {
				align = max(align, bits/8)
			}
		}
	}
	return align
}

// Dereferenceable returns how many bytes lie behind a pointer that is not null, by its definition alone.
func (t *Tracker) Dereferenceable(v *ir.Value) uint64 {
	switch v.Op {
	case ir.Alloca:
		if len(v.Args) == 0 || isInt(v.Args[0], 1) {
			return t.layout.StoreSize(v.Elem)
		}
	case ir.GlobalRef:
		if g := v.Global; g.Kind == ir.Variable && g.Linkage != "extern_weak" && !g.ValueType.Opaque {
			return t.layout.StoreSize(g.ValueType)
		}
	}
	if size, ok := t.promise(v, "dereferenceable"); ok {
		return size
	}
	if v.Op == ir.Param {
		for _, attr := range t.fn.ParamAttrs[v.Index] {
			if attr.Type != nil && attr.Name != "elementtype" {
				return t.layout.StoreSize(attr.Type)
			}
		}
	}
	size, _ := t.promise(v, "dereferenceable_or_null")
	return size
}

func (t *Tracker) nonNull(v *ir.Value) bool {
	switch {
	case t.promises(v, "nonnull"):
		return true
	case v.Type.Space != 0:
		return false
	case v.Op == ir.GlobalRef:
		return v.Global.Linkage != "extern_weak"
	case v.Op == ir.Alloca:
		return true
	}
	return v.Op != ir.Load && !t.fn.Attrs.Has("null_pointer_is_valid") && t.promises(v, "dereferenceable", "byval")
}

// VScaleRange returns the values that vscale can have in f.
func VScaleRange(f *ir.Func, width int) Range {
	low, high, two := strings.Cut(f.Attrs.Value("vscale_range"), ",")
	least, _ := strconv.ParseUint(strings.TrimSpace(low), 10, 64)
	most, _ := strconv.ParseUint(strings.TrimSpace(pick(two, high, low)), 10, 64)
	first, last := ir.NewUint(width, max(least, 1)), ir.NewUint(width, most)
	switch {
	case first.Uint64() != max(least, 1):
		return EmptyRange(width)
	case most == 0 || last.Uint64() != most:
		last = ir.AllOnes(width)
	}
	return Between(first, last)
}
