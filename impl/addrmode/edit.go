package addrmode

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// undoLog records edits so that a promotion that turns out not to pay can be taken back.
type undoLog []edit

type editKind uint8

const (
	setOperand editKind = iota
	created
	removed
	retyped
)

type edit struct {
	kind  editKind
	v     *ir.Value
	other *ir.Value // the old operand, or the instruction that followed
	index int
	typ   *ir.Type
	flags ir.Flags
}

func (l *undoLog) setArg(v *ir.Value, i int, arg *ir.Value) {
	*l = append(*l, edit{kind: setOperand, v: v, other: v.Args[i], index: i})
	v.SetArg(i, arg)
}

func (l *undoLog) replaceUses(v, with *ir.Value) {
	for uses := v.Uses(); len(uses) > 0; uses = v.Uses() {
		last := uses[len(uses)-1]
		l.setArg(last.User, last.Index, with)
	}
}

// cast inserts a conversion ahead of an instruction, or folds it if x is a constant.
func (l *undoLog) cast(op ir.Op, x *ir.Value, to *ir.Type, before *ir.Value) *ir.Value {
	v := emitter{ir.Before(before), "promoted"}.cast(op, x, to)
	if v != x && v.IsInstr() {
		*l = append(*l, edit{kind: created, v: v})
	}
	return v
}

// remove takes out an unused cast.
func (l *undoLog) remove(v *ir.Value) {
	l.setArg(v, 0, ir.PoisonOf(v.Args[0].Type))
	*l = append(*l, edit{kind: removed, v: v, other: v.Next()})
	v.Remove()
}

func (l *undoLog) retype(v *ir.Value, to *ir.Type, flags ir.Flags) {
	*l = append(*l, edit{kind: retyped, v: v, typ: v.Type, flags: v.Flags})
	v.Type, v.Flags = to, flags
}

// rollback undoes all but the first n edits.
func (l *undoLog) rollback(n int) {
	for _, e := range slices.Backward((*l)[n:]) {
		switch e.kind {
		case setOperand:
			e.v.SetArg(e.index, e.other)
		case created:
			e.v.Erase()
		case removed:
			id := e.v.ID
			e.other.Block.Insert(e.v, e.other).ID = id
		case retyped:
			e.v.Type, e.v.Flags = e.typ, e.flags
		}
	}
	*l = (*l)[:n]
}

// commit keeps all edits, and reports whether there were any.
func (p *pass) commit() bool {
	for _, e := range p.log {
		if e.kind == retyped && e.flags != e.v.Flags {
			p.report(hazardWideFlags, e.v)
		} else if e.kind == setOperand && e.other.Op == ir.Undef && e.v.Op == ir.Or {
			p.report(hazardWideUndef, e.v)
		}
	}
	changed := len(p.log) > 0
	p.log = p.log[:0]
	return changed
}

// replace gives v's uses to another value and erases v.
func (p *pass) replace(v, with *ir.Value) {
	p.replaceUses(v, with)
	if p.next == v {
		p.next = v.Next()
	}
	v.Erase()
}

func (p *pass) replaceUses(v, with *ir.Value) {
	if p.fresh != nil {
		for _, use := range v.Uses() {
			p.fresh[use.User.Block] = true
		}
	}
	v.ReplaceAllUses(with)
}

// eraseIfDead erases v if nothing uses it, and then whatever only it used.
func eraseIfDead(v *ir.Value) {
	var buffer [16]*ir.Value
	for work := append(buffer[:0], v); len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		if v.Block != nil && len(v.Uses()) == 0 && !hasEffects(v) {
			v.Erase()
			work = append(work, v.Args...)
		}
	}
}

var pureIntrinsics = []string{
	"threadlocal.address", "abs", "smin", "smax", "umin", "umax", "ctpop", "ctlz", "cttz", "bswap", "bitreverse",
	"fshl", "fshr", "uadd.with.overflow", "usub.with.overflow", "sadd.with.overflow", "ssub.with.overflow",
	"umul.with.overflow", "smul.with.overflow", "ptrmask", "vscale",
}

func hasEffects(v *ir.Value) bool {
	switch v.Op {
	case ir.Load:
		return !isSimple(v)
	case ir.Call:
		return !slices.Contains(pureIntrinsics, v.Intrinsic())
	case ir.Store, ir.Fence, ir.CmpXchg, ir.AtomicRMW, ir.VAArg:
		return true
	}
	return v.Op.IsTerminator() || isPad(v)
}

func isSimple(access *ir.Value) bool { return !access.Flags.Has(ir.Volatile) && !access.IsAtomic() }

func isPad(v *ir.Value) bool {
	return v.Op == ir.LandingPad || v.Op == ir.CatchPad || v.Op == ir.CleanupPad || v.Op == ir.CatchSwitch
}

// top returns the first place in a block where an ordinary instruction may go, or nil if there is none.
func top(b *ir.Block) *ir.Value {
	v := b.FirstNonPhi()
	if isPad(v) {
		return v.Next()
	}
	return v
}

// usesOf returns a copy of v's uses in the order in which LLVM walks them.
func usesOf(v *ir.Value) []ir.Use {
	uses := slices.Clone(v.Uses())
	slices.Reverse(uses)
	return uses
}

func usedOutside(v *ir.Value, b *ir.Block) bool {
	return slices.ContainsFunc(v.Uses(), func(use ir.Use) bool { return use.User.Block != b })
}

func isConst(v *ir.Value, n int64) bool {
	return v.Op == ir.ConstInt && v.Int.Eq(ir.NewInt(v.Type.Bits, n))
}

// smallConst returns the value of an integer constant that fits 64 signed bits.
func smallConst(v *ir.Value) (int64, bool) {
	if v.Op != ir.ConstInt || v.Int.SignedBits() > 64 {
		return 0, false
	}
	return v.Int.Int64(), true
}

// emitter inserts named instructions and, like LLVM's builder, folds those whose operands are constants.
type emitter struct {
	*ir.Builder
	name string
}

func (e emitter) cast(op ir.Op, x *ir.Value, to *ir.Type) *ir.Value {
	switch {
	case x.Type == to:
		return x
	case x.Op == ir.Poison:
		return ir.PoisonOf(to)
	case x.IsConstant() && op == ir.AddrSpaceCast: // null is not null in every space
		return &ir.Value{Op: op, Type: to, Args: []*ir.Value{x}}
	case x.Op == ir.Null, x.Op == ir.Undef, isConst(x, 0):
		return ir.ZeroOf(to)
	case x.Op == ir.ConstInt && op == ir.SExt:
		return ir.IntConst(x.Int.SExt(to.Bits))
	case x.Op == ir.ConstInt && to.IsInt():
		return ir.IntConst(x.Int.ZExt(to.Bits))
	case x.IsConstant() && (op == ir.IntToPtr || op == ir.PtrToInt):
		return &ir.Value{Op: op, Type: to, Args: []*ir.Value{x}}
	}
	return e.Cast(op, x, to).Named(e.name)
}

// toInteger converts a pointer, or truncates or sign-extends an integer.
func (e emitter) toInteger(x *ir.Value, to *ir.Type) *ir.Value {
	switch {
	case x.Type.IsPointer():
		return e.cast(ir.PtrToInt, x, to)
	case x.Type.Bits > to.Bits:
		return e.cast(ir.Trunc, x, to)
	}
	return e.cast(ir.SExt, x, to)
}

// add returns x + y, where a nil x stands for nothing.
func (e emitter) add(x, y *ir.Value) *ir.Value {
	switch {
	case x == nil:
		return y
	case x.Op == ir.ConstInt && y.Op == ir.ConstInt:
		return ir.IntConst(x.Int.Add(y.Int))
	case x.IsConstant() && y.IsConstant():
		return &ir.Value{Op: ir.Add, Type: x.Type, Args: []*ir.Value{x, y}}
	}
	return e.Binary(ir.Add, x, y).Named(e.name)
}

func (e emitter) times(x *ir.Value, by int64) *ir.Value {
	switch factor := ir.Const(x.Type, by); {
	case by == 1:
		return x
	case x.Op == ir.ConstInt:
		return ir.IntConst(x.Int.Mul(factor.Int))
	default:
		return e.Binary(ir.Mul, x, factor).Named(e.name)
	}
}

// advance returns the pointer plus a number of bytes.
func (e emitter) advance(pointer, bytes *ir.Value, inBounds bool) *ir.Value {
	var gep *ir.Value
	if pointer.IsConstant() && bytes.IsConstant() {
		gep = &ir.Value{Op: ir.GEP, Type: pointer.Type, Elem: ir.I8, Args: []*ir.Value{pointer, bytes}}
	} else {
		gep = e.GEP(ir.I8, pointer, bytes).Named(e.name)
	}
	if inBounds {
		gep.WithFlags(ir.InBounds)
	}
	return gep
}
