package ir

import (
	"iter"
	"slices"
)

// Func is a function. Its signature is ValueType, and its function attributes are Attrs.
type Func struct {
	Global
	Params      []*Value
	ParamAttrs  []Attrs // one for each parameter
	RetAttrs    Attrs
	CallConv    string
	Personality *Value
	Prefix      *Value
	Prologue    *Value
	Blocks      []*Block // in layout order; the first is the entry

	intrinsic string
	numValues int
	numBlocks int
	watchers  []*func(*Value)
}

// Block is a basic block.
type Block struct {
	Name string // empty for a numbered block
	// ID is unique in the function and below its NumBlocks, to index tables.
	ID   int
	Func *Func
	// Preds has one entry for each edge into the block, oldest first; LLVM walks the same list backward.
	Preds        []*Block
	AddressTaken bool

	first, last *Value
	ordered     bool
}

// IsDeclaration reports whether f has no body.
func (f *Func) IsDeclaration() bool { return len(f.Blocks) == 0 }

// Result returns the type that f returns.
func (f *Func) Result() *Type { return f.ValueType.Elem }

// Entry returns the first block.
func (f *Func) Entry() *Block { return f.Blocks[0] }

// NumValues returns a bound on the IDs of f's parameters and instructions.
func (f *Func) NumValues() int { return f.numValues }

// NumBlocks returns a bound on the IDs of f's blocks.
func (f *Func) NumBlocks() int { return f.numBlocks }

// Size returns the number of instructions.
func (f *Func) Size() int {
	n := 0
	for range f.Instrs() {
		n++
	}
	return n
}

// AddParam appends a parameter and changes the signature. Calls of f are not updated.
func (f *Func) AddParam(name string, t *Type) *Value {
	param := &Value{Op: Param, Type: t, Name: name, Index: len(f.Params), ID: f.numValues, tracked: true}
	f.numValues++
	f.Params, f.ParamAttrs = append(f.Params, param), append(f.ParamAttrs, nil)
	f.SetResult(f.Result())
	return param
}

// RemoveParam deletes an unused parameter and changes the signature. Calls of f are not updated.
func (f *Func) RemoveParam(i int) {
	f.Params, f.ParamAttrs = slices.Delete(f.Params, i, i+1), slices.Delete(f.ParamAttrs, i, i+1)
	f.SetResult(f.Result())
}

// SetResult rebuilds the signature from a result type and the parameters as they stand.
func (f *Func) SetResult(t *Type) {
	types := make([]*Type, len(f.Params))
	for i, param := range f.Params {
		param.Index, types[i] = i, param.Type
	}
	f.ValueType = FuncType(t, f.ValueType.Variadic, types...)
}

// Watch calls changing just before an instruction of f has its uses replaced or is erased, until stop is called.
func (f *Func) Watch(changing func(*Value)) (stop func()) {
	f.watchers = append(f.watchers, &changing)
	return func() {
		f.watchers = slices.DeleteFunc(f.watchers, func(w *func(*Value)) bool { return w == &changing })
	}
}

// NewBlock appends an empty block. Names of blocks and values need not be unique: the printer adds suffixes.
func (f *Func) NewBlock(name string) *Block {
	b := &Block{Name: name, ID: f.numBlocks, Func: f}
	f.numBlocks++
	f.Blocks = append(f.Blocks, b)
	return b
}

// Instrs walks all instructions in layout order. The current one may be erased.
func (f *Func) Instrs() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, b := range f.Blocks {
			for v := range b.Instrs() {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Instrs walks the block's instructions. The current one may be erased, but not the next.
func (b *Block) Instrs() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for v := b.first; v != nil; {
			next := v.next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// Phis walks the phis at the top of the block. The current one may be erased.
func (b *Block) Phis() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for v := range b.Instrs() {
			if v.Op != Phi || !yield(v) {
				return
			}
		}
	}
}

// First returns the first instruction, or nil.
func (b *Block) First() *Value { return b.first }

// Last returns the last instruction, or nil.
func (b *Block) Last() *Value { return b.last }

// FirstNonPhi returns the first instruction that is no phi, or nil.
func (b *Block) FirstNonPhi() *Value {
	v := b.first
	for v != nil && v.Op == Phi {
		v = v.next
	}
	return v
}

// Terminator returns the instruction that ends the block, or nil while it has none.
func (b *Block) Terminator() *Value {
	if b.last == nil || !b.last.Op.IsTerminator() {
		return nil
	}
	return b.last
}

// Succs returns one entry for each edge out of the block.
func (b *Block) Succs() []*Block {
	if t := b.Terminator(); t != nil {
		return t.Blocks
	}
	return nil
}

// Append puts a detached instruction at the end of the block, and returns it.
func (b *Block) Append(v *Value) *Value { return b.Insert(v, nil) }

// Insert puts a detached instruction ahead of before, or at the end if that is nil, and returns it.
func (b *Block) Insert(v, before *Value) *Value {
	v.ID = b.Func.numValues
	b.Func.numValues++
	b.link(v, before)
	return v
}

// orderGap leaves room between order numbers, so that most insertions need no renumbering.
const orderGap = 1 << 16

func (b *Block) link(v, before *Value) {
	v.Block, v.next = b, before
	if before == nil {
		v.prev, b.last = b.last, v
	} else {
		v.prev, before.prev = before.prev, v
	}
	low := 0
	if v.prev == nil {
		b.first = v
	} else {
		v.prev.next, low = v, v.prev.order
	}
	v.order = low + orderGap
	if before != nil {
		v.order = (low + before.order) / 2
		b.ordered = b.ordered && v.order > low
	}
	if v.Op.IsTerminator() {
		for _, succ := range v.Blocks {
			succ.Preds = append(succ.Preds, b)
		}
	}
}

func (b *Block) dropPred(pred *Block) {
	if i := slices.Index(b.Preds, pred); i >= 0 {
		b.Preds = slices.Delete(b.Preds, i, i+1)
	}
}

// RemovePhiInputs deletes one input from pred in each phi, for an edge that is going away.
func (b *Block) RemovePhiInputs(pred *Block) {
	for phi := range b.Phis() {
		if i := slices.Index(phi.Blocks, pred); i >= 0 {
			phi.RemoveIncoming(i)
		}
	}
}

// Erase removes the block and its inputs to its successors' phis. Uses of its values become poison.
func (b *Block) Erase() {
	for _, succ := range b.Succs() {
		succ.RemovePhiInputs(b)
	}
	for b.last != nil {
		b.last.ReplaceAllUses(PoisonOf(b.last.Type))
		b.last.Erase()
	}
	b.Func.Blocks = slices.DeleteFunc(b.Func.Blocks, func(other *Block) bool { return other == b })
}

// Next returns the following instruction in the block, or nil.
func (v *Value) Next() *Value { return v.next }

// Prev returns the preceding instruction in the block, or nil.
func (v *Value) Prev() *Value { return v.prev }

// Precedes reports whether v stands before another instruction of the same block.
func (v *Value) Precedes(other *Value) bool {
	if b := v.Block; !b.ordered {
		order := 0
		for each := b.first; each != nil; each = each.next {
			order += orderGap
			each.order = order
		}
		b.ordered = true
	}
	return v.order < other.order
}

// Remove detaches an instruction from its block. It keeps its operands and users.
func (v *Value) Remove() {
	b := v.Block
	if v.Op.IsTerminator() {
		for _, succ := range v.Blocks {
			succ.dropPred(b)
		}
	}
	if v.prev == nil {
		b.first = v.next
	} else {
		v.prev.next = v.next
	}
	if v.next == nil {
		b.last = v.prev
	} else {
		v.next.prev = v.prev
	}
	v.Block, v.prev, v.next = nil, nil, nil
}

// MoveTo moves an instruction within its function: ahead of before, or to the end of b if that is nil.
func (v *Value) MoveTo(b *Block, before *Value) {
	v.Remove()
	b.link(v, before)
}

// Erase removes an instruction for good. Its Args stay readable, but it no longer counts as their user.
func (v *Value) Erase() {
	if v.Block != nil {
		v.notify()
		v.Remove()
	}
	for i, arg := range v.Args {
		arg.dropUse(v, i)
	}
}

// Copy returns a detached instruction with the same operation, name and operands.
func (v *Value) Copy() *Value {
	c := NewInstr(v.Op, v.Type, slices.Clone(v.Args)...)
	c.Pred, c.Flags, c.Name, c.Elem, c.Align = v.Pred, v.Flags, v.Name, v.Elem, v.Align
	c.Blocks, c.Meta = slices.Clone(v.Blocks), slices.Clone(v.Meta)
	if v.Extra != nil {
		extra := *v.Extra
		extra.ArgAttrs, extra.Records = slices.Clone(extra.ArgAttrs), nil
		c.Extra = &extra
	}
	return c
}
