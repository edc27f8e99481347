package addrmode

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// mode is an address as read back from IR: global + base + scale*index + offset. Registers are spelt with the
// input's names; one that a side made is spelt as the expression that computes it.
type mode struct {
	global, base, index string
	scale, offset       int64
	inBounds            bool
}

func (m mode) String() string {
	var terms []string
	for _, term := range [...]string{m.global, m.base} {
		if term != "" {
			terms = append(terms, term)
		}
	}
	if m.index != "" {
		terms = append(terms, fmt.Sprintf("%d*%s", m.scale, m.index))
	}
	if m.offset != 0 || terms == nil {
		terms = append(terms, fmt.Sprint(m.offset))
	}
	text := strings.Join(terms, " + ")
	if m.inBounds {
		text += " (inbounds)"
	}
	return text
}

// firstDifference names the first field in which two modes differ, or returns "".
func (m mode) firstDifference(other mode) string {
	switch {
	case m.global != other.global:
		return "global"
	case m.base != other.base:
		return "base"
	case m.index != other.index:
		return "index"
	case m.scale != other.scale:
		return "scale"
	case m.offset != other.offset:
		return "offset"
	case m.inBounds != other.inBounds:
		return "inbounds"
	}
	return ""
}

func isAccess(v *ir.Value) bool {
	return v.Pointer() != nil || v.Op == ir.Call && (v.HasCallAttr("cold") || v.Args[len(v.Args)-1].Op == ir.InlineAsm)
}

// isAddress reports whether operand i of an access is one of its addresses.
func isAddress(access *ir.Value, i int) bool {
	switch access.Op {
	case ir.Call:
		return i < len(access.CallArgs()) && access.Args[i].Type.IsPointer()
	case ir.Store:
		return i == 1
	}
	return i == 0
}

// reader reads the modes of one version. It only takes apart what is written; it folds and moves nothing.
type reader struct {
	*version
	name  func(input *ir.Value) string
	spelt map[spelling]string
	home  *ir.Block // of the access being read
	mode  mode
	steps int
}

type spelling struct {
	v     *ir.Value
	depth int
}

// isPart reports whether v can belong to the copy of an address: a constant, or new and in the access's block.
func (r *reader) isPart(v *ir.Value) bool { return r.isNew(v) && (v.IsConstant() || v.Block == r.home) }

func (r *reader) read(access *ir.Value, operand int) mode {
	r.home, r.mode, r.steps = access.Block, mode{}, 0
	address := access.Args[operand]
	r.mode.inBounds = address.Op == ir.GEP && r.isPart(address) && address.Flags.Has(ir.InBounds)
	r.add(address, 1)
	r.mode.offset = ir.NewInt(r.f.Module.Layout.PointerBits(address.Type.Space), r.mode.offset).Int64()
	return r.mode
}

func isZero(v *ir.Value) bool { return v.Op == ir.ConstInt && v.Int.IsZero() }

// add adds scale*v to the mode.
func (r *reader) add(v *ir.Value, scale int64) {
	switch r.steps++; {
	case r.steps > maxReadSteps:
		r.register(v, scale)
	case v.Op == ir.Null:
	case v.Op == ir.ConstInt:
		r.mode.offset += scale * v.Int.Int64()
	case r.isTransparent(v):
		r.add(v.Args[0], scale)
	case !r.isPart(v):
		r.register(v, scale)
	case v.Op == ir.GEP && v.Elem == ir.I8 && len(v.Args) == 2, v.Op == ir.Add:
		r.add(v.Args[0], scale)
		r.add(v.Args[1], scale)
	case v.Op == ir.Mul && v.Args[1].Op == ir.ConstInt:
		r.add(v.Args[0], scale*v.Args[1].Int.Int64())
	case v.Op == ir.Call && v.Intrinsic() == "threadlocal.address":
		r.add(v.Args[0], scale)
	default:
		r.register(v, scale)
	}
}

// isTransparent reports whether v only renames its operand. The pass copies and respells such values freely, and
// that alone does not rewrite an access.
func (r *reader) isTransparent(v *ir.Value) bool {
	switch v.Op {
	case ir.IntToPtr, ir.PtrToInt, ir.BitCast:
		layout := r.f.Module.Layout
		return v.Op == ir.BitCast && v.Type.IsPointer() ||
			v.Op != ir.BitCast && layout.Bits(v.Type) == layout.Bits(v.Args[0].Type)
	case ir.GEP:
		return !slices.ContainsFunc(v.Args[1:], func(index *ir.Value) bool { return !isZero(index) }) && !r.isPart(v)
	}
	return false
}

func (r *reader) register(v *ir.Value, scale int64) {
	text := r.spell(v, maxSpellDepth)
	switch m := &r.mode; {
	case scale == 1 && v.Op == ir.GlobalRef && m.global == "":
		m.global = text
	case scale == 1 && m.base == "" && m.index == "":
		m.base = text
	case m.index == "":
		m.index, m.scale = text, scale
	default: // no mode of any target, but it has to compare unequal to anything else
		m.index += fmt.Sprintf(" + %d*%s", scale, text)
	}
}

const (
	maxReadSteps   = 256 // ends the walk round a cycle in unreachable code
	maxSpellDepth  = 8   // ends the walk round a cycle of new phis
	maxSpellLength = 240 // a longer expression is cut, and keeps a hash of the whole
)

func (r *reader) spell(v *ir.Value, depth int) string {
	switch {
	case !r.isNew(v):
		return r.name(r.origins[v.ID])
	case v.Op == ir.ConstInt:
		return v.Int.String()
	case v.Op == ir.GlobalRef:
		return "@" + ir.QuoteName(v.Global.Name)
	case len(v.Args) == 0:
		return v.Op.String()
	case depth == 0:
		return "..."
	}
	if text, ok := r.spelt[spelling{v, depth}]; ok {
		return text
	}
	args := make([]string, len(v.Args))
	for i, arg := range v.Args {
		args[i] = r.spell(arg, depth-1)
	}
	head := v.Op.String()
	switch {
	case v.Op == ir.Phi: // the order and number of edges belong to the control flow, not to the mode
		slices.Sort(args)
		args = slices.Compact(args)
	case v.Op == ir.ICmp || v.Op == ir.FCmp:
		head += " " + v.Pred.String()
	case v.Op.IsCast():
		head += " " + v.Type.String()
	case v.Op == ir.GEP:
		head = "gep " + v.Elem.String()
	}
	text := head + "(" + strings.Join(args, ", ") + ")"
	if len(text) > maxSpellLength {
		hash := fnv.New32a()
		hash.Write([]byte(text))
		text = fmt.Sprintf("%s...#%08x)", text[:maxSpellLength/2], hash.Sum32())
	}
	if r.spelt == nil {
		r.spelt = map[spelling]string{}
	}
	r.spelt[spelling{v, depth}] = text
	return text
}
