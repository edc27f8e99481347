package reduce

import (
	"cmp"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// cost orders modules by how much a reader has to take in. Each step lowers it, so a reduction ends.
type cost struct {
	size   int // instructions, blocks and symbols
	detail int // operands, types, flags, attributes and metadata
}

func (c cost) compare(other cost) int { return cmp.Or(c.size-other.size, c.detail-other.detail) }

// An operand is simplest as a constant, then as a parameter.
const (
	paramCost   = 40
	instrCost   = 100
	unusedCost  = 30 // of having a parameter at all
	dearestInt  = 24
	symbolCost  = 120
	trimmedCost = 4 // of a flag, an attribute or an attachment
)

func costOf(m *ir.Module) cost {
	c := cost{size: len(m.Globals), detail: trimmedCost * (len(m.Named) + len(m.Asm) + len(m.Comdats))}
	c.detail += len(m.SourceFilename)
	for _, g := range m.Globals {
		c.detail += globalCost(g)
		if g.Init != nil {
			c.detail += operandCost(g.Init)
		}
	}
	for _, f := range m.Funcs {
		c.size += 1 + len(f.Blocks)
		if f.IsDeclaration() {
			continue
		}
		c.detail += globalCost(&f.Global) + attrsCost(f.RetAttrs) + typeCost(f.Result()) + len(f.CallConv)
		if f.Personality != nil {
			c.detail += symbolCost
		}
		for i, param := range f.Params {
			c.detail += unusedCost + typeCost(param.Type) + attrsCost(f.ParamAttrs[i])
		}
		for v := range f.Instrs() {
			c.size++
			c.detail += valueCost(v)
		}
	}
	return c
}

func globalCost(g *ir.Global) int {
	return attrsCost(g.Attrs) + trimmedCost*len(g.Meta) + len(g.Comdat) + len(g.Visibility) + len(g.Linkage) +
		len(g.UnnamedAddr)
}

func valueCost(v *ir.Value) int {
	n := typeCost(v.Type) + trimmedCost*(len(v.Meta)+ir.NewUint(32, uint64(v.Flags)).OnesCount()) + len(v.Blocks)
	for _, arg := range v.Args {
		n += operandCost(arg)
	}
	if v.Op == ir.Switch || v.Op == ir.Invoke || v.Op == ir.IndirectBr {
		n += instrCost
	}
	if x := v.Extra; x != nil {
		n += attrsCost(x.Attrs) + attrsCost(x.RetAttrs) + trimmedCost*len(x.Records) + len(x.CallConv)
		for _, attrs := range x.ArgAttrs {
			n += attrsCost(attrs)
		}
	}
	return n
}

func operandCost(v *ir.Value) int {
	switch {
	case v.IsInstr():
		return instrCost
	case v.Op == ir.Param:
		return paramCost
	case v.Op == ir.GlobalRef || v.Type.Scalar().IsPointer() && len(v.Args) == 0: // null too
		return symbolCost
	case v.Op == ir.ConstInt || v.Op == ir.ConstFloat:
		return min(dearestInt, v.Int.Abs().ActiveBits())
	case v.Op == ir.Undef || v.Op == ir.Poison:
		return 3 // zero is plainer
	case v.Op == ir.Bytes:
		return len(v.Extra.Text)
	}
	n := len(v.Args)
	for _, arg := range v.Args {
		n += operandCost(arg)
	}
	return n
}

func typeCost(t *ir.Type) int {
	n := min(t.Scalar().Bits, 256)
	if n&7 != 0 && n != 1 {
		n += 8 // an odd width is harder to read than the next whole one
	}
	if isRareFormat(t.Scalar()) {
		n += 32
	}
	if t.IsVector() {
		n += t.Len
	}
	return n
}

func attrsCost(attrs ir.Attrs) int {
	n := trimmedCost * len(attrs)
	if features := attrs.Value("target-features"); features != "" {
		n += strings.Count(features, ",")
	}
	return n
}
