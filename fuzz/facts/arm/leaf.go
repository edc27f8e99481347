package arm

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// leaf is a value that both sides start from, named so that neither side's register numbers matter.
type leaf struct {
	kind   leafKind
	name   string
	number int
}

type leafKind uint8

const (
	registerLeaf leafKind = iota + 1 // an argument register
	phiLeaf                          // a block, and the position among its integer registers
	globalLeaf                       // a symbol and an offset
	allocaLeaf                       // the position among the stack slots
	incomingLeaf                     // the address of the stack argument at an offset
	outgoingLeaf                     // the stack pointer, from which a call's arguments are stored
)

func (l leaf) String() string {
	switch l.kind {
	case registerLeaf:
		return fmt.Sprintf("r%d", l.number)
	case phiLeaf:
		return fmt.Sprintf("phi%d.%s", l.number, l.name)
	case globalLeaf:
		return "@" + l.name
	case allocaLeaf:
		return fmt.Sprintf("stack%d", l.number)
	}
	return fmt.Sprintf("sp+%d", l.number)
}

// register names one register of an IR value.
type register struct {
	value *ir.Value
	part  int
}

// registersOf returns how many core registers hold a value of type t.
func registersOf(t *ir.Type) int {
	switch {
	case t.IsPointer():
		return 1
	case !t.IsInt():
		return 0
	}
	count := 1
	for 32*count < t.Bits {
		count *= 2
	}
	return count
}

// link puts Go's answer in the form of a decoded function: a value from another block becomes a move from the
// instruction that computes it. The instructions are copied, so the answer stays as it is.
func link(f *arm.Function) decoded {
	d := decoded{leaves: map[*arm.Inst]leaf{}}
	copies, outputs := make(map[*arm.Inst]*arm.Inst, len(f.Blocks[0].Insts)), map[register]arm.Operand{}
	for _, b := range f.Blocks {
		for _, original := range b.Insts {
			in := *original
			in.Args = make([]arm.Operand, len(in.Args))
			for i, a := range original.Args {
				if a.Def != nil {
					a.Def = copies[a.Def]
				}
				if a.By != nil {
					a.By = &arm.Operand{Def: copies[a.By.Def], Result: a.By.Result}
				}
				in.Args[i] = a
			}
			from, exported := outputs[register{in.Source, in.Part}]
			switch {
			case in.Op == arm.Output && in.Source.Op != ir.Phi:
				outputs[register{in.Source, in.Part}] = in.Args[0]
			case in.Op == arm.Input && exported:
				in = arm.Inst{Op: alias, Args: []arm.Operand{from}}
			}
			copies[original], d.insts = &in, append(d.insts, &in)
		}
	}
	named := leavesOf(f.Source)
	for slot, offset := range f.InPlace {
		named[register{slot, 0}] = leaf{kind: incomingLeaf, number: offset}
	}
	for _, in := range d.insts {
		for i := range in.Args {
			resolve(&in.Args[i])
		}
		switch l, ok := named[register{in.Source, in.Part}]; {
		case in.Op == arm.Global:
			d.leaves[in] = leaf{kind: globalLeaf, name: in.Source.Global.Name}
		case in.Op == arm.Frame && in.Source == nil:
			d.leaves[in] = leaf{kind: incomingLeaf, number: in.Part}
		case in.Op == arm.Stack:
			d.leaves[in] = leaf{kind: outgoingLeaf}
		case in.Op == arm.Input && len(in.Args) == 1:
			d.leaves[in] = leaf{kind: registerLeaf, number: int(in.Args[0].Imm)}
		case ok && (in.Op == arm.Input || in.Op == arm.Frame):
			d.leaves[in] = l
		}
	}
	return d
}

// leavesOf names the phis and stack slots of a function.
func leavesOf(f *ir.Func) map[register]leaf {
	named := map[register]leaf{}
	for v := range f.Entry().Instrs() {
		if v.Op == ir.Alloca { // one of dynamic size takes a number too
			named[register{v, 0}] = leaf{kind: allocaLeaf, number: len(named)}
		}
	}
	if len(f.Blocks) == 1 {
		return named
	}
	names := ir.NamesOf(f)
	for _, b := range f.Blocks {
		position := 0
		for phi := range b.Phis() {
			for part := 0; part < registersOf(phi.Type) && len(phi.Uses()) > 0; part++ {
				named[register{phi, part}] = leaf{kind: phiLeaf, name: names.Block(b)[1:], number: position}
				position++
			}
		}
	}
	return named
}

// sample is a made-up world in which every leaf and every byte of memory has an arbitrary, fixed value.
type sample struct {
	leaves map[*arm.Inst]leaf
	narrow map[leaf]extension
	seed   uint64
}

// extension says that the caller has extended an argument of so many bits.
type extension struct {
	bits   int
	signed bool
}

// narrowArguments returns the registers whose upper bits the calling convention fixes. A selector may rely on that.
func narrowArguments(f *ir.Func, d decoded) map[leaf]extension {
	narrow := map[leaf]extension{}
	for in, l := range d.leaves {
		if p := in.Source; l.kind == registerLeaf && p.Type.IsInt() && p.Type.Bits < 32 {
			if attrs := f.ParamAttrs[p.Index]; attrs.Has("zeroext") || attrs.Has("signext") {
				narrow[l] = extension{p.Type.Bits, attrs.Has("signext")}
			}
		}
	}
	return narrow
}

func mix(a, b uint64) uint64 {
	a = (a ^ b ^ a>>31) * 0x9e3779b97f4a7c15
	return (a ^ a>>29) * 0xbf58476d1ce4e5b9
}

func (s sample) leaf(in *arm.Inst) outcome {
	l, ok := s.leaves[in]
	hash := mix(s.seed, uint64(l.kind))
	for _, c := range []byte(l.name) {
		hash = mix(hash, uint64(c))
	}
	// Addresses are aligned, since a selector may rely on that to write an Or as an offset.
	const page = 0xfff
	switch {
	case !ok:
		return outcome{}
	case l.kind == globalLeaf || l.kind == incomingLeaf:
		return knownValue(uint32(hash>>32)&^page + uint32(l.number))
	}
	v := uint32(mix(hash, uint64(l.number)) >> 32)
	if l.kind == allocaLeaf {
		v &^= page
	} else if s.seed%2 == 1 {
		v &= 31 // small enough to be a shift amount
	}
	if e, ok := s.narrow[l]; ok && e.signed {
		v = signExtend(v, e.bits)
	} else if ok {
		v &= 1<<e.bits - 1
	}
	return knownValue(v)
}

func (s sample) read(_ *arm.Inst, address uint32, size int) (v uint32, known bool) {
	for i := range size {
		v |= uint32(mix(s.seed+1, uint64(address)+uint64(i))>>56) << (8 * i)
	}
	return v, true
}
