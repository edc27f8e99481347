package rvv

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// access is a VectorLoad or VectorStore node taken apart, to be edited and made anew.
type access struct {
	isStore bool
	form    Form
	traits  traits
	mem     dag.Mem
	chain   *dag.Node
	value   *dag.Node // what is stored, or what a load leaves in its inactive lanes
	base    *dag.Node
	offsets *dag.Node // or the stride; nil if the form has neither
	mask    *dag.Node
	length  *dag.Node // nil for all lanes; only a VP access has one
}

// traits are kept with the form in a node's Imm.
type traits uint64

const (
	signedOffsets traits = 8 << iota
	packed               // active lanes are consecutive in memory: an expanding load or a compressing store
	wholeGroup           // a fixed vector that fills its registers
	lowered              // final; no rule applies any more
)

func accessOf(n *dag.Node) access {
	present := func(a *dag.Node) *dag.Node {
		if a.Op == dag.Undef && a.Type == (dag.Type{}) {
			return nil
		}
		return a
	}
	return access{
		isStore: n.Op == dag.VectorStore, form: Form(n.Imm & 7), traits: traits(n.Imm &^ 7), mem: *n.Mem,
		chain: n.Args[0], value: n.Args[1], base: n.Args[2], offsets: present(n.Args[3]), mask: n.Args[4],
		length: present(n.Args[5]),
	}
}

// plainAccess views a Load or Store of a vector as an access with every lane active.
func (g graph) plainAccess(n *dag.Node) access {
	a := access{isStore: n.Op == dag.Store, form: UnitStride, mem: *n.Mem, chain: n.X(), base: n.Address()}
	if a.value, a.mask = g.Undef(n.Mem.Type), g.allTrue(n.Mem.Type); a.isStore {
		a.value = n.Y()
	}
	return a
}

func (a *access) has(t traits) bool { return a.traits&t != 0 }

func (a *access) isUnmasked() bool { return isSplatOf(a.mask, 1) }

func (g graph) make(a access) *dag.Node {
	orAbsent := func(n *dag.Node) *dag.Node {
		if n == nil {
			return g.Undef(dag.Type{})
		}
		return n
	}
	mem := a.mem
	mem.Type = a.value.Type
	proto := dag.Node{Op: dag.VectorLoad, Type: mem.Type, Imm: uint64(a.form) | uint64(a.traits), Mem: &mem}
	if a.isStore {
		proto.Op, proto.Type = dag.VectorStore, dag.Chain()
	}
	n := g.Make(proto, a.chain, a.value, a.base, orAbsent(a.offsets), a.mask, orAbsent(a.length))
	if a.isStore {
		return n
	}
	return g.WithResults(n, dag.Chain())
}

// makePlain makes a Load or Store of all of a's lanes.
func (g graph) makePlain(a access) *dag.Node {
	if a.mem.Type = a.value.Type; a.isStore {
		return g.Store(a.chain, a.value, a.base, a.mem)
	}
	return g.Load(a.mem.Type, a.chain, a.base, a.mem)
}

// substitute puts the access made in the place of old. For a load, finish turns what it yields into old's value.
func substitute(c *dag.Combiner, old, made *dag.Node, finish func(loaded *dag.Node) *dag.Node) *dag.Node {
	if made.Type == dag.Chain() {
		return made
	}
	return c.Replace(old, finish(made), made.OutChain())
}

// moved returns mem for an access that starts a multiple of bytes further on.
func moved(mem dag.Mem, bytes int) dag.Mem {
	if bytes != 0 {
		mem.Align, mem.Offset = min(mem.Align, bytes&-bytes), mem.Offset+bytes
	}
	return mem
}

// intrinsicLayout gives the positions of a memory intrinsic's arguments, with -1 for those it lacks.
type intrinsicLayout struct {
	form                                 Form
	isStore, isPacked                    bool
	value, pointer, stride, mask, length int
}

var intrinsicLayouts = map[string]intrinsicLayout{
	"masked.load":                   {UnitStride, false, false, 2, 0, -1, 1, -1},
	"masked.store":                  {UnitStride, true, false, 0, 1, -1, 2, -1},
	"masked.expandload":             {UnitStride, false, true, 2, 0, -1, 1, -1},
	"masked.compressstore":          {UnitStride, true, true, 0, 1, -1, 2, -1},
	"masked.gather":                 {Indexed, false, false, 2, 0, -1, 1, -1},
	"masked.scatter":                {Indexed, true, false, 0, 1, -1, 2, -1},
	"vp.load":                       {UnitStride, false, false, -1, 0, -1, 1, 2},
	"vp.store":                      {UnitStride, true, false, 0, 1, -1, 2, 3},
	"vp.gather":                     {Indexed, false, false, -1, 0, -1, 1, 2},
	"vp.scatter":                    {Indexed, true, false, 0, 1, -1, 2, 3},
	"experimental.vp.strided.load":  {Strided, false, false, -1, 0, 1, 2, 3},
	"experimental.vp.strided.store": {Strided, true, false, 0, 1, 2, 3, 4},
}

func (s *Selector) buildAccess(b *dag.Builder, call *ir.Value, layout intrinsicLayout) *dag.Node {
	g, data := graph{b.Graph}, call.Type
	if layout.isStore {
		data = call.Args[layout.value].Type
	}
	t := b.TypeOf(data)
	if !s.trace.Record(ruleSupportedType, s.hasElement(t) && t.Bits > 1) {
		return nil
	}
	a := access{isStore: layout.isStore, form: layout.form, value: g.Undef(t), mask: b.Value(call.Args[layout.mask])}
	a.mem = dag.Mem{Type: t, Source: call, Align: t.Bits / 8}
	switch align, err := strconv.Atoi(call.ArgAttrs(layout.pointer).Value("align")); {
	case err == nil:
		a.mem.Align = min(max(align, 1), 1<<20)
	case layout.length < 0:
		a.mem.Align = 1
	case layout.form == UnitStride:
		a.mem.Align = int(b.Layout.Align(data))
	}
	if layout.isPacked {
		a.traits = packed
	}
	if layout.value >= 0 {
		a.value = b.Value(call.Args[layout.value])
	}
	if layout.length >= 0 {
		a.length = g.Resize(dag.ZExt, g.word(), b.Value(call.Args[layout.length]))
	}
	if layout.stride >= 0 {
		a.offsets = g.Resize(dag.SExt, g.word(), b.Value(call.Args[layout.stride]))
	}
	if pointer := call.Args[layout.pointer]; a.form == Indexed {
		a.base, a.offsets = baseAndOffsets(b, pointer)
		a.traits = signedOffsets
	} else {
		a.base = b.Value(pointer)
	}
	if a.isStore {
		a.chain = b.Flush()
		b.SetRoot(g.make(a))
		return b.Root()
	}
	a.chain = b.Root()
	load := g.make(a)
	b.AddLoad(load.OutChain())
	return load
}

// baseAndOffsets splits a vector of pointers. Only byte offsets from a scalar in the same block show their base.
func baseAndOffsets(b *dag.Builder, pointers *ir.Value) (base, offsets *dag.Node) {
	if pointers.Op == ir.GEP && pointers.Block == b.Block && len(pointers.Args) == 2 &&
		!pointers.Args[0].Type.IsVector() && !pointers.Elem.Scalable && b.Layout.AllocSize(pointers.Elem) == 1 &&
		b.TypeOf(pointers.Args[1].Type).Kind == dag.Integer {
		return b.Value(pointers.Args[0]), b.Value(pointers.Args[1])
	}
	return graph{b.Graph}.number(0), graph{b.Graph}.factored(b.Value(pointers))
}

// factored rewrites addresses that are listed one by one, each a constant past the same base, as a splat and a sum.
func (g graph) factored(pointers *dag.Node) *dag.Node {
	var common *dag.Node
	lanes := slices.Repeat([]lane{{isUndef: true}}, pointers.Type.Lanes)
	for i, pointer := range listedLanes(pointers) {
		if pointer == nil {
			continue
		}
		base, offset := place(g.Graph, pointer)
		if offset == 0 || common != nil && base != common {
			return pointers
		}
		common, lanes[i] = base, lane{bits: uint64(offset) & ones(pointers.Bits())}
	}
	if common == nil || !isPowerOfTwo(len(lanes)) {
		return pointers
	}
	return g.binary(dag.Add, g.splat(pointers.Type, common), g.constant(pointers.Type, lanes))
}

// listedLanes returns the scalars that a fixed vector is put together from, with nil for a lane that is never set.
// It returns nil for any other vector.
func listedLanes(n *dag.Node) []*dag.Node {
	if n.Op == dag.BuildVector {
		return n.Args
	}
	lanes := make([]*dag.Node, n.Type.Lanes)
	for ; n.Op == dag.InsertLane; n = n.X() {
		at := n.Args[2]
		if !at.IsConst() || at.Imm >= uint64(len(lanes)) {
			return nil
		}
		lanes[at.Imm] = cmp.Or(lanes[at.Imm], n.Y())
	}
	if n.Op != dag.Undef || n.Type.Scalable {
		return nil
	}
	return lanes
}
