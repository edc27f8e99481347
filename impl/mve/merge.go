package mve

import (
	"github.com/lockstep-fuzz/lockstep/impl/internal/simplify"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// improveAddress merges a chain of getelementptrs, and then hoists from the first index of what is left.
func (p *pass) improveAddress(address *ir.Value) {
	if !isGEP(address) || len(address.Args) < 2 {
		return
	}
	if address.HasOneUse() && isGEP(address.Args[0]) {
		merged, ok := p.foldChain(address, 0)
		if p.trace.Record(ruleMergeGEP, ok) {
			// The old chain stays until its block is next simplified.
			gep := ir.Before(address).GEP(ir.I8, merged.base, merged.index).Named("gep.merged")
			address.ReplaceAllUses(gep)
			address = gep
		}
	}
	p.hoist(address.Args[1], p.loops.Of(address.Block))
}

func isGEP(v *ir.Value) bool { return v.Op == ir.GEP && v.IsInstr() }

// displaced is the address base + index * scale, with a constant index.
type displaced struct {
	base, index *ir.Value
	scale       uint64
}

// foldChain adds up a chain of getelementptrs that each have one constant index. All of it folds, or nothing.
func (p *pass) foldChain(gep *ir.Value, depth int) (displaced, bool) {
	if len(gep.Args) != 2 || !gep.Args[1].IsConstant() || gep.Elem.Scalable || depth > maxDepth {
		return displaced{}, false
	}
	own := displaced{gep.Args[0], gep.Args[1], p.layout.AllocSize(gep.Elem)}
	if !isGEP(own.base) {
		return own, true
	}
	inner, ok := p.foldChain(own.base, depth+1)
	if !ok {
		return displaced{}, false
	}
	sum := p.sumOffsets(inner, own)
	return displaced{inner.base, sum, 1}, sum != nil
}

// sumOffsets returns the byte offsets of two steps as one vector in the type of their indices, or nil.
func (p *pass) sumOffsets(x, y displaced) *ir.Value {
	t := x.index.Type
	if !t.IsVector() {
		t = y.index.Type
	}
	if !t.IsVector() { // LLVM takes it for granted that one is a vector
		p.trace.Fire(hazardScalarChain)
		return nil
	}
	xs, ys := spread(x.index, t), spread(y.index, t)
	if xs.Type != t || ys.Type != t {
		return nil
	}
	bits, faithful := t.Elem.Bits, true
	lanes := make([]*ir.Value, t.Len)
	for i := range lanes {
		a, b := xs.Member(i), ys.Member(i)
		switch {
		case a == nil || b == nil:
			return nil
		case bits == pointerBits && (a.Op == ir.Poison || b.Op == ir.Poison):
			lanes[i] = ir.PoisonOf(t.Elem)
			continue
		case a.Op != ir.ConstInt || b.Op != ir.ConstInt:
			return nil
		}
		sum := a.Int.Uint64()*x.scale + b.Int.Uint64()*y.scale
		if bits != pointerBits && sum >= 1<<((registerBits/t.Len+31)%32) {
			return nil
		}
		lanes[i] = ir.IntConst(ir.NewUint(bits, sum))
		faithful = faithful && uint32(lanes[i].Int.Int64()) == x.bytes(i)+y.bytes(i)
	}
	sum := simplify.Vector(t, lanes)
	if !fitsUnsignedLanes(sum) {
		return nil
	}
	if !faithful { // LLVM reads negative indices as unsigned, and bounds the sum by the lane instead of its type
		p.trace.Fire(hazardMergedOffsets)
		return nil
	}
	return sum
}

// bytes returns what a lane truly adds to its address.
func (d displaced) bytes(lane int) uint32 {
	index := d.index
	if index.Type.IsVector() {
		index = index.Member(lane)
	}
	return uint32(index.Int.Int64()) * uint32(d.scale)
}

// spread turns a scalar index into a vector: of type t if it is small enough, else of its own width.
func spread(index *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case index.Type.IsVector():
		return index
	case index.Op == ir.ConstInt && index.Int.Uint64() < 1<<((t.Elem.Bits-1)%32):
		return ir.Const(t, int64(index.Int.Uint64()))
	}
	return ir.SplatOf(t.WithScalar(index.Type), index)
}
