package ir

import (
	"slices"
	"strings"
)

// Value is an instruction, a parameter, a constant or a reference to a global. The list of Ops says which fields
// each one uses.
type Value struct {
	Op    Op
	Pred  Pred
	Flags Flags
	// ID is unique among the parameters and instructions of a function and below its NumValues, to index tables.
	ID     int
	Type   *Type
	Name   string // without the %; empty for a numbered value
	Args   []*Value
	Blocks []*Block
	Block  *Block // that holds the instruction; nil for anything else, and after Remove
	Int    Int
	Elem   *Type
	Align  uint64 // in bytes; 0 if the text gave none
	Index  int
	Global *Global
	Extra  *Extra // nil on most values
	Meta   []Attachment
	Line   int // in the source text; 0 if it was not parsed

	tracked    bool // a parameter or an instruction, which has a use list
	uses       []Use
	prev, next *Value
	order      int
}

// Extra holds what few values need.
type Extra struct {
	Text        string
	Constraints string
	Keywords    string // carried as written: sideeffect, inrange(...), addrspace(...)
	Indices     []int
	Node        *Metadata

	Ordering        string // of an atomic access; empty if it is not atomic
	FailureOrdering string
	SyncScope       string

	CallConv string
	Attrs    Attrs
	RetAttrs Attrs
	ArgAttrs []Attrs // may be shorter than the arguments
	Bundles  []Bundle

	Records []DebugRecord // that stand before the instruction
}

// Bundle is an operand bundle of a call. Its operands follow the arguments in Args.
type Bundle struct {
	Tag   string
	Count int
}

// Use is one operand slot: User.Args[Index].
type Use struct {
	User  *Value
	Index int
}

// NewInstr returns an instruction that is in no block yet. It keeps args, and is their user from now on.
func NewInstr(op Op, t *Type, args ...*Value) *Value {
	v := &Value{Op: op, Type: t, Args: args, tracked: true}
	for i, arg := range args {
		arg.addUse(v, i)
	}
	return v
}

// IsInstr reports whether v is an instruction, and so no constant expression.
func (v *Value) IsInstr() bool { return v.tracked && v.Op != Param }

// IsConstant reports whether v is neither an instruction nor a parameter.
func (v *Value) IsConstant() bool { return !v.tracked }

// Uses returns the use list, oldest first; LLVM walks the same list backward. Constants and globals have none.
// The slice is valid until the next edit.
func (v *Value) Uses() []Use { return v.uses }

// HasOneUse reports whether exactly one operand slot holds v.
func (v *Value) HasOneUse() bool { return len(v.uses) == 1 }

func (v *Value) addUse(user *Value, index int) {
	if v.tracked {
		v.uses = append(v.uses, Use{user, index})
	}
}

func (v *Value) findUse(user *Value, index int) int {
	// From both ends, since users mostly go away in the order of their making or in its reverse.
	for front, back := 0, len(v.uses)-1; front <= back; front, back = front+1, back-1 {
		if v.uses[back] == (Use{user, index}) {
			return back
		}
		if v.uses[front] == (Use{user, index}) {
			return front
		}
	}
	return -1
}

func (v *Value) dropUse(user *Value, index int) {
	switch i := v.findUse(user, index); {
	case i >= len(v.uses)/2:
		v.uses = slices.Delete(v.uses, i, i+1)
	case i >= 0:
		copy(v.uses[1:], v.uses[:i])
		v.uses = v.uses[1:]
	}
}

// SetArg replaces operand i.
func (v *Value) SetArg(i int, arg *Value) {
	v.Args[i].dropUse(v, i)
	v.Args[i] = arg
	arg.addUse(v, i)
}

// AddArg appends an operand.
func (v *Value) AddArg(arg *Value) {
	v.Args = append(v.Args, arg)
	arg.addUse(v, len(v.Args)-1)
}

// RemoveArg deletes operand i and moves the later ones down.
func (v *Value) RemoveArg(i int) {
	v.Args[i].dropUse(v, i)
	for j := i + 1; j < len(v.Args); j++ {
		if at := v.Args[j].findUse(v, j); at >= 0 {
			v.Args[j].uses[at].Index--
		}
	}
	v.Args = slices.Delete(v.Args, i, i+1)
}

// ReplaceAllUses makes every user of v use with instead. As in LLVM, the moved uses end up in reverse order.
func (v *Value) ReplaceAllUses(with *Value) {
	if v == with {
		return
	}
	v.notify()
	for len(v.uses) > 0 {
		last := v.uses[len(v.uses)-1]
		last.User.SetArg(last.Index, with)
	}
}

func (v *Value) notify() {
	if v.Block == nil {
		return
	}
	for _, watch := range v.Block.Func.watchers {
		(*watch)(v)
	}
}

// AddIncoming appends an input to a phi.
func (v *Value) AddIncoming(value *Value, from *Block) {
	v.AddArg(value)
	v.Blocks = append(v.Blocks, from)
}

// RemoveIncoming deletes input i of a phi.
func (v *Value) RemoveIncoming(i int) {
	v.RemoveArg(i)
	v.Blocks = slices.Delete(v.Blocks, i, i+1)
}

// Incoming returns the input of a phi that arrives from a block, or nil.
func (v *Value) Incoming(from *Block) *Value {
	if i := slices.Index(v.Blocks, from); i >= 0 {
		return v.Args[i]
	}
	return nil
}

// SetBlock replaces successor i of a terminator, or incoming block i of a phi. It changes no phi of a successor.
func (v *Value) SetBlock(i int, b *Block) {
	if v.Op.IsTerminator() && v.Block != nil {
		v.Blocks[i].dropPred(v.Block)
		b.Preds = append(b.Preds, v.Block)
	}
	v.Blocks[i] = b
}

// AddCase appends a case to a switch.
func (v *Value) AddCase(value *Value, target *Block) {
	v.AddIncoming(value, target)
	if v.Block != nil {
		target.Preds = append(target.Preds, v.Block)
	}
}

// Pointer returns the address of a load, store, atomicrmw or cmpxchg, and nil for anything else.
func (v *Value) Pointer() *Value {
	switch v.Op {
	case Load, AtomicRMW, CmpXchg:
		return v.Args[0]
	case Store:
		return v.Args[1]
	}
	return nil
}

// IsAtomic reports whether v has a memory ordering.
func (v *Value) IsAtomic() bool { return v.Extra != nil && v.Extra.Ordering != "" }

// IsStaticAlloca reports whether v is a variable with a fixed place in the frame.
func (v *Value) IsStaticAlloca() bool {
	return v.Op == Alloca && v.Block == v.Block.Func.Entry() && v.Args[0].Op == ConstInt && !v.Flags.Has(InAlloca)
}

// Callee returns the function that a call names directly, or nil.
func (v *Value) Callee() *Func {
	if !v.Op.IsCall() {
		return nil
	}
	if g := v.Args[len(v.Args)-1].Global; g != nil {
		return g.Func
	}
	return nil
}

// CallArgs returns a call's arguments, without the bundles' operands and the callee.
func (v *Value) CallArgs() []*Value {
	n := len(v.Args) - 1
	if v.Extra != nil {
		for _, bundle := range v.Extra.Bundles {
			n -= bundle.Count
		}
	}
	return v.Args[:n:n]
}

// Intrinsic returns the name of the intrinsic that v calls, without "llvm." and type suffixes, or "".
func (v *Value) Intrinsic() string {
	if callee := v.Callee(); callee != nil {
		return callee.intrinsic
	}
	return ""
}

// HasCallAttr reports whether a call, or the function that it names, has a function attribute.
func (v *Value) HasCallAttr(name string) bool {
	callee := v.Callee()
	return v.Extra != nil && v.Extra.Attrs.Has(name) || callee != nil && callee.Attrs.Has(name)
}

// ArgAttrs returns the attributes that a call site gives its argument i.
func (v *Value) ArgAttrs(i int) Attrs {
	if v.Extra == nil || i >= len(v.Extra.ArgAttrs) {
		return nil
	}
	return v.Extra.ArgAttrs[i]
}

// SetArgAttrs sets the attributes of a call's argument i.
func (v *Value) SetArgAttrs(i int, attrs Attrs) {
	extra := v.EnsureExtra()
	for len(extra.ArgAttrs) <= i {
		extra.ArgAttrs = append(extra.ArgAttrs, nil)
	}
	extra.ArgAttrs[i] = attrs
}

// EnsureExtra returns v.Extra, made if need be.
func (v *Value) EnsureExtra() *Extra {
	if v.Extra == nil {
		v.Extra = new(Extra)
	}
	return v.Extra
}

// Metadata returns the attachment of a kind such as "range", or nil.
func (v *Value) Metadata(kind string) *Metadata {
	for _, attached := range v.Meta {
		if attached.Kind == kind {
			return attached.Node
		}
	}
	return nil
}

// intrinsicName strips "llvm." and everything from the first part that spells a type.
func intrinsicName(name string) string {
	name, ok := strings.CutPrefix(name, "llvm.")
	if !ok {
		return ""
	}
	for at := range len(name) {
		if name[at] == '.' && spellsType(name[at+1:]) {
			return name[:at]
		}
	}
	return name
}

func spellsType(part string) bool {
	for _, prefix := range [...]string{"i", "f", "p", "v", "a", "nxv", "bf", "ppcf"} {
		if rest, ok := strings.CutPrefix(part, prefix); ok && rest != "" && rest[0] >= '0' && rest[0] <= '9' {
			return true
		}
	}
	return strings.HasPrefix(part, "s_") || strings.HasPrefix(part, "sl_")
}
