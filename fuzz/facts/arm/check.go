package arm

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// How much of the interpreter's work is replayed on Go's instructions.
const (
	quickRuns, thoroughRuns = 6, 32
	blocksPerRun            = 2000
)

// junk fills the bits of a register that a narrow value leaves undefined.
const junk = 0xa5c3_96e1_5a3c_691e

// replay follows one run of the interpreter with Go's instructions. After each block it compares every address,
// stored value, branch condition and value that leaves the block. Loads yield what the interpreter loaded.
type replay struct {
	*evaluator
	f         *arm.Function
	blocks    [][]*arm.Inst // by IR block
	run       *interp.Run
	values    []defined // by IR value
	registers map[register]outcome
}

// defined is a value of the interpreter's; ok is false if it is poison, a free choice or no integer.
type defined struct {
	bits uint64
	ok   bool
}

// Test raises impl-wrong if a run contradicts the selected instructions.
func (a answer) Test(program *interp.Program, effort interp.Effort, r *verdict.Result) (runs int) {
	f := a.Function
	p := &replay{f: f, blocks: make([][]*arm.Inst, f.Source.NumBlocks()), registers: map[register]outcome{},
		values: make([]defined, f.Source.NumValues())}
	p.evaluator = newEvaluator(p, len(f.Blocks[0].Insts))
	for _, b := range f.Blocks {
		p.blocks[b.Source.ID] = append(p.blocks[b.Source.ID], b.Insts...)
	}
	options := interp.Options{Trace: true, Machine: true, Runs: quickRuns}
	if effort == interp.Thorough {
		options.Runs = thoroughRuns
	}
	program.Explore(f.Source, options, func(run *interp.Run) bool {
		if run.Outcome != interp.Returned || run.Steered {
			return true
		}
		runs++
		wrong := p.follow(run)
		if wrong != nil {
			wrong.Verdict, wrong.Kind, wrong.Judge = verdict.ImplWrong, verdict.WrongValue, "interpreter"
			wrong.Witness, wrong.Input = run.Input.String(), run.Input
			r.Raise(*wrong)
		}
		return wrong == nil
	})
	return runs
}

func (p *replay) follow(run *interp.Run) *verdict.Outcome {
	f := p.f.Source
	p.run = run
	clear(p.values)
	clear(p.registers)
	for i, param := range f.Params {
		if registersOf(param.Type) > 0 && len(run.Input.Args[i]) == 1 {
			lane := run.Input.Args[i][0]
			p.values[param.ID] = defined{lane.Bits, !lane.Poison() && lane.Free == 0}
		}
	}
	byID := make([]*ir.Block, f.NumBlocks())
	for _, b := range f.Blocks {
		byID[b.ID] = b
	}
	var previous *ir.Block
	for trace, count := run.Trace, 0; len(trace) > 0 && count < blocksPerRun; count++ {
		block := byID[trace[0].ID]
		p.enter(block, previous)
		for trace = trace[1:]; len(trace) > 0 && !trace[0].Block; trace = trace[1:] {
			e := trace[0]
			p.values[e.ID] = defined{e.Bits, !e.Poison && !e.Chosen && !e.Wide}
		}
		clear(p.done)
		for _, in := range p.blocks[block.ID] {
			if wrong := p.check(in); wrong != nil {
				return wrong
			}
		}
		previous = block
	}
	return nil
}

// enter moves the registers of a block's phis, all at once.
func (p *replay) enter(block, from *ir.Block) {
	var targets []register
	var moved []outcome
	for phi := range block.Phis() {
		for part := range registersOf(phi.Type) {
			targets = append(targets, register{phi, part})
			moved = append(moved, p.held(phi.Incoming(from), part))
		}
	}
	for i, target := range targets {
		p.registers[target] = moved[i]
	}
}

func (p *replay) value(v *ir.Value) defined {
	switch {
	case v.Op == ir.ConstInt && v.Type.Bits <= 64, v.Op == ir.ConstFloat && v.Type == ir.Float:
		return defined{v.Int.Uint64(), true}
	case v.Op == ir.Null:
		return defined{0, true}
	case v.Op == ir.GlobalRef:
		address, ok := p.run.Address(v.Global)
		return defined{address, ok}
	case v.IsConstant():
		return defined{}
	}
	return p.values[v.ID]
}

func widthOf(t *ir.Type) int {
	if t.IsPointer() {
		return 32
	}
	return min(t.Bits, 64)
}

// extended returns v in 64 bits, with the upper ones as the calling convention or the operation leaves them.
func (p *replay) extended(v *ir.Value) defined {
	d, spare := p.value(v), 64-widthOf(v.Type)
	var attrs ir.Attrs
	if v.Op == ir.Param {
		attrs = p.f.Source.ParamAttrs[v.Index]
	} else if v.Extra != nil {
		attrs = v.Extra.RetAttrs
	}
	switch {
	case attrs.Has("signext") || v.Op == ir.FPToSI:
		d.bits = uint64(int64(d.bits<<spare) >> spare)
	case !attrs.Has("zeroext") && v.Op != ir.FPToUI && v.Op != ir.ICmp && v.Op != ir.FCmp && !v.IsConstant():
		d.bits |= junk << (64 - spare)
	}
	return d
}

// held returns a register that Go's instructions have written, or else takes it from the interpreter.
func (p *replay) held(v *ir.Value, part int) outcome {
	if out, ok := p.registers[register{v, part}]; ok {
		return out
	}
	return p.given(v, part)
}

func (p *replay) given(v *ir.Value, part int) outcome {
	if v == nil || registersOf(v.Type) == 0 {
		return outcome{}
	}
	d := p.extended(v)
	return outcome{[2]uint32{uint32(d.bits >> (32 * part))}, d.ok}
}

func (p *replay) leaf(in *arm.Inst) outcome {
	switch {
	case in.Op == arm.Input:
		return p.held(in.Source, in.Part)
	case in.Op == arm.Frame && in.Source == nil:
		return knownValue(0) // only ever loaded from, and read does not need the address
	case in.Op == arm.Stack:
		return p.stackAbove(in.Source)
	}
	return p.given(in.Source, in.Part)
}

// stackAbove returns the stack pointer from which a variable of dynamic size gets the interpreter's address, where no
// rounding of the size or the address depends on the target.
func (p *replay) stackAbove(alloca *ir.Value) outcome {
	address, count := p.value(alloca), p.value(alloca.Args[0])
	size := count.bits * alloca.Block.Func.Module.Layout.AllocSize(alloca.Elem)
	return outcome{[2]uint32{uint32(address.bits + size)}, address.ok && count.ok && size%8 == 0}
}

func (p *replay) read(in *arm.Inst, _ uint32, size int) (v uint32, known bool) {
	if in.Source == nil || registersOf(in.Source.Type) == 0 {
		return 0, false
	}
	d, width := p.value(in.Source), widthOf(in.Source.Type)
	if in.Source.Op == ir.Param {
		d, width = p.extended(in.Source), 64
	}
	return uint32(d.bits >> (8 * in.Part) & (1<<(8*size) - 1)), d.ok && in.Part+size <= (width+7)/8
}

func (p *replay) check(in *arm.Inst) *verdict.Outcome {
	switch {
	case in.Op == arm.Output && registersOf(in.Source.Type) > 0:
		v, known := p.operand(in.Args[0])
		p.registers[register{in.Source, in.Part}] = outcome{[2]uint32{v}, known && p.value(in.Source).ok}
		return p.expect(in.Source, "value", in.Args[0], in.Source, 4*in.Part, 4)
	case in.Op == arm.Output && in.Source.Type.IsAggregate():
		v, known := p.operand(in.Args[0])
		p.registers[register{in.Source, in.Part}] = outcome{[2]uint32{v}, known}
	case in.Op == arm.Return && len(in.Args) > 0 && registersOf(in.Source.Args[0].Type) > 0:
		for part, a := range in.Args {
			if wrong := p.expect(in.Source, "value", a, in.Source.Args[0], 4*part, 4); wrong != nil {
				return wrong
			}
		}
	case in.Op == arm.Branch:
		flags, known := p.operand(in.Args[0])
		if want := p.value(in.Source); known && want.ok && holds(in.Cond, flags) != (want.bits == 1) {
			return p.wrong(in.Source, "condition", uint32(want.bits), uint32(want.bits^1))
		}
	case (in.IsLoad() || in.IsStore()) && in.Source != nil && in.Source.Op != ir.Param:
		at, _, known := p.address(in)
		if want := p.value(in.Source.Pointer()); known && want.ok && at != uint32(want.bits)+uint32(in.Part) {
			return p.wrong(in.Source, "address", uint32(want.bits)+uint32(in.Part), at)
		}
		if in.IsStore() {
			return p.expect(in.Source, "stored value", in.Args[2], in.Source.Args[0], in.Part, accessSize(in.Op))
		}
	}
	return nil
}

// expect compares an operand with size bytes of v, from the given offset.
func (p *replay) expect(at *ir.Value, what string, o arm.Operand, v *ir.Value, offset, size int) *verdict.Outcome {
	got, known := p.operand(o)
	want := p.value(v)
	mask := uint32(uint64(1)<<max(min(widthOf(v.Type)-8*offset, 8*size), 0) - 1)
	if bits := uint32(want.bits >> (8 * offset)); known && want.ok && (got^bits)&mask != 0 {
		return p.wrong(at, what, bits&mask, got&mask)
	}
	return nil
}

func (p *replay) wrong(at *ir.Value, what string, want, got uint32) *verdict.Outcome {
	return &verdict.Outcome{
		Cause:    "selected instructions give a wrong " + what,
		Detail:   fmt.Sprintf("Go's instructions give a wrong %s for `%v`", what, at),
		Expected: fmt.Sprintf("%#x", want), Actual: fmt.Sprintf("%#x", got),
	}
}
