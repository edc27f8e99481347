package mir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// widestElement is the most bytes that a vector element has.
const widestElement = 8

// statedAccess is a load, a store or a memory intrinsic, with the alignment that the IR promises.
type statedAccess struct {
	instr, pointer *ir.Value
	data           *ir.Type
	align          int64
	stores         bool
}

func statedAccessOf(v *ir.Value) (a statedAccess, ok bool) {
	switch name := v.Intrinsic(); {
	case v.Op == ir.Load:
		return statedAccess{v, v.Args[0], v.Type, int64(v.Align), false}, v.Align != 0
	case v.Op == ir.Store:
		return statedAccess{v, v.Args[1], v.Args[0].Type, int64(v.Align), true}, v.Align != 0
	case strings.HasPrefix(name, "masked.") || strings.Contains(name, "vp."):
		a, at := statedAccess{instr: v, data: v.Type, stores: v.Type == ir.Void}, 0
		if a.stores {
			a.data, at = v.Args[0].Type, 1
		}
		a.pointer = v.Args[at]
		a.align, _ = strconv.ParseInt(v.ArgAttrs(at).Value("align"), 10, 64)
		if a.align == 0 && strings.HasPrefix(name, "masked.") {
			a.align = 1
		}
		return a, a.align != 0 && a.pointer.Type.Scalar().IsPointer()
	}
	return a, false
}

// mayMisalign reports whether a vector instruction could be shown to be misaligned. That takes an access in the IR
// that promises less than the widest element needs. If selection alone is known to do well, it also takes one that
// the passes before selection may rewrite for being less aligned than its own elements.
func (s *subject) mayMisalign() bool {
	if !s.target.Has("zve32x") || s.target.Has("unaligned-vector-mem") {
		return false
	}
	suspect := s.Theirs.MIR == nil || len(s.misalignedInstrs(s.Theirs.MIR)) > 0
	for v := range s.Source.Instrs() {
		if a, ok := statedAccessOf(v); ok && a.align < widestElement &&
			(suspect || !a.data.IsAggregate() && a.align < int64(s.Source.Module.Layout.StoreSize(a.data.Scalar()))) {
			return true
		}
	}
	return false
}

// misaligned is a vector instruction whose elements are wider than the alignment that is known for it.
type misaligned struct {
	name string
	riscv.Opcode
	size, align int64
}

func (s *subject) misalignedInstrs(code *mir.Function) (found []misaligned) {
	if s.target.Has("unaligned-vector-mem") {
		return nil
	}
	allocas := len(riscv.StaticAllocas(s.Source))
	for _, block := range code.Blocks {
		for _, in := range block.Instrs {
			if len(in.Mem) != 1 || in.Mem[0].Align >= widestElement || riscv.IsPrivate(in.Mem[0], allocas) {
				continue
			}
			o := riscv.Decode(in.Opcode)
			if ops, ok := riscv.OperandsOf(code, in, o); ok && o.IsVector() && 8*in.Mem[0].Align < int64(ops.ElementBits) {
				found = append(found, misaligned{in.Opcode, o, int64(ops.ElementBits / 8), in.Mem[0].Align})
			}
		}
	}
	return found
}

// judgeAlignment accuses a misaligned instruction if a run does reach such an access at such an address.
func (s *subject) judgeAlignment(program *interp.Program, code *mir.Function) {
	const patience = 16 // few runs have such an address
	suspects := s.misalignedInstrs(code)
	if len(suspects) == 0 {
		return
	}
	riscv.Explore(program, s.Source, s.target.PointerBits(), s.options, patience, func(o *riscv.Observed) bool {
		for _, in := range suspects {
			culprit, addr := findMisaligned(s.Source, o, in.IsStore, in.size, in.align)
			if culprit == nil {
				continue
			}
			cause := "misaligned masked, strided or indexed access keeps its element width"
			if in.Form == rvv.UnitStride && !in.IsMasked {
				cause = "misaligned vector access keeps its element width"
			}
			s.accuse(o.Run, verdict.Outcome{
				Cause: cause,
				Detail: fmt.Sprintf("%s moves %d-byte elements at an address only known to be a multiple of %d, which may "+
					"trap without +unaligned-vector-mem.\n%s", in.name, in.size, in.align, ir.NamesOf(s.Source).Instr(culprit)),
				Expected: fmt.Sprintf("an access in elements of at most %d bits", 8*in.align),
				Actual:   fmt.Sprintf("%s at %#x", in.name, addr),
				Evidence: verdict.Evidence{Pattern: fmt.Sprintf("%s .*align %d[,)]", in.name, in.align)},
			})
			return false
		}
		return true
	})
}

// findMisaligned returns an access of the run that has an active lane, promises no more than is known of the
// instruction, and starts at an address that is no multiple of size.
func findMisaligned(f *ir.Func, o *riscv.Observed, stores bool, size, align int64) (culprit *ir.Value, addr uint64) {
	o.EachBlock(func(id int) bool {
		block := f.Blocks[slices.IndexFunc(f.Blocks, func(b *ir.Block) bool { return b.ID == id })]
		for v := range block.Instrs() {
			a, ok := statedAccessOf(v)
			if !ok || a.stores != stores || a.align != align {
				continue
			}
			lane, pointers := firstActive(o, v), o.Value(a.pointer)
			if lane < 0 || len(pointers) == 0 {
				continue
			}
			if pointer := pointers[min(lane, len(pointers)-1)]; pointer.IsKnown && pointer.Bits%uint64(size) != 0 {
				culprit, addr = v, pointer.Bits
				return false
			}
		}
		return true
	})
	return culprit, addr
}

// firstActive returns the first lane that an access is sure to touch, or -1.
func firstActive(o *riscv.Observed, v *ir.Value) int {
	if v.Op != ir.Call {
		return 0
	}
	args, first := v.CallArgs(), -1
	mask := args[max(0, slices.IndexFunc(args, func(a *ir.Value) bool { return a.Type.Scalar() == ir.I1 }))]
	if !mask.IsConstant() {
		first = slices.Index(o.Value(mask), riscv.Known(1))
	}
	for i := mask.Type.Len - 1; i >= 0 && mask.IsConstant(); i-- {
		if lane := mask.Member(i); lane != nil && lane.Op == ir.ConstInt && !lane.Int.IsZero() {
			first = i
		}
	}
	if length := args[len(args)-1]; length.Type == ir.I32 {
		if w := o.Scalar(length); !w.IsKnown || int64(w.Bits) <= int64(first) {
			return -1
		}
	}
	return first
}
