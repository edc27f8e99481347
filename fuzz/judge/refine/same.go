package refine

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// sameCode reports whether two functions that came from one input, in different modules, are equal but for names
// and the order of phi inputs. When in doubt it says no.
func sameCode(a, b *ir.Func) bool {
	if len(a.Blocks) != len(b.Blocks) || len(a.Params) != len(b.Params) {
		return false
	}
	t := twins{values: make([]*ir.Value, a.NumValues()), blocks: make([]*ir.Block, a.NumBlocks())}
	for i, param := range a.Params {
		t.values[param.ID] = b.Params[i]
	}
	for i, block := range a.Blocks {
		t.blocks[block.ID] = b.Blocks[i]
		v, w := block.First(), b.Blocks[i].First()
		for ; v != nil && w != nil; v, w = v.Next(), w.Next() {
			t.values[v.ID] = w
		}
		if v != nil || w != nil {
			return false
		}
	}
	for v := range a.Instrs() {
		if !t.sameOperation(v, t.values[v.ID]) {
			return false
		}
	}
	return true
}

// twins maps the IDs of one function to what stands at the same place in the other.
type twins struct {
	values []*ir.Value
	blocks []*ir.Block
}

func (t *twins) sameOperand(v, w *ir.Value) bool {
	switch {
	case w == nil:
		return false
	case !v.IsConstant():
		return t.values[v.ID] == w
	case v.Op == ir.GlobalRef:
		return w.Op == ir.GlobalRef && v.Global.Name == w.Global.Name
	}
	return w.IsConstant() && v.Op != ir.BlockAddress && v.Op != ir.MetadataValue &&
		v.Int.Eq(w.Int) && t.sameOperation(v, w)
}

func (t *twins) sameOperation(v, w *ir.Value) bool {
	if v.Op != w.Op || v.Type != w.Type || v.Flags != w.Flags || v.Pred != w.Pred || v.Elem != w.Elem ||
		v.Align != w.Align || len(v.Args) != len(w.Args) || !sameExtra(v.Extra, w.Extra) {
		return false
	}
	if v.Op == ir.Phi {
		for i, from := range v.Blocks {
			if !t.sameOperand(v.Args[i], w.Incoming(t.blocks[from.ID])) {
				return false
			}
		}
		return true
	}
	return slices.EqualFunc(v.Args, w.Args, t.sameOperand) &&
		slices.EqualFunc(v.Blocks, w.Blocks, func(x, y *ir.Block) bool { return t.blocks[x.ID] == y })
}

func sameExtra(a, b *ir.Extra) bool {
	var none ir.Extra
	if a == nil {
		a = &none
	}
	if b == nil {
		b = &none
	}
	return a.Text == b.Text && a.Ordering == b.Ordering && slices.Equal(a.Indices, b.Indices)
}
