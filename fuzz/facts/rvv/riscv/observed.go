package riscv

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// quickRuns is enough for a campaign, where the number of programs finds more than the number of inputs.
const quickRuns = 4

// Explore calls visit with runs that are free of undefined behaviour, until it returns false. A quick search also ends
// after so many times the usual number.
func Explore(p *interp.Program, f *ir.Func, xlen int, options interp.Options, times int,
	visit func(*Observed) bool) (runs int) {
	options.Machine, options.Trace, options.TraceVectors = true, true, true
	p.Explore(f, options, func(run *interp.Run) bool {
		if !run.Conclusive() {
			return true
		}
		runs++
		return visit(&Observed{run, xlen, make([]*interp.Event, f.NumValues())}) &&
			(runs < times*quickRuns || options.Effort == interp.Thorough)
	})
	return runs
}

// Observed holds the latest value that the interpreter gave each parameter and instruction.
type Observed struct {
	Run    *interp.Run
	xlen   int
	events []*interp.Event // by value
}

// Width is that of a scalar or a lane.
func (o *Observed) Width(t *ir.Type) int {
	if t.Scalar().IsPointer() {
		return o.xlen
	}
	return t.Scalar().Bits
}

// Words returns the lanes of a value, or nil for a type that has none or too wide ones.
func (o *Observed) Words(value interp.Value, t *ir.Type) []Word {
	if t.IsAggregate() || o.Width(t) == 0 || o.Width(t) > 64 {
		return nil
	}
	words := make([]Word, len(value))
	for i, l := range value {
		words[i] = wordOf(l, o.Width(t))
	}
	return words
}

// Value returns the lanes of v, or nil if they were not observed.
func (o *Observed) Value(v *ir.Value) []Word {
	switch {
	case v.Op == ir.Param:
		return o.Words(o.Run.Input.Args[v.Index], v.Type)
	case v.Op == ir.ConstInt:
		return []Word{Known(v.Int.Uint64())}
	case v.Op == ir.GlobalRef:
		addr, ok := o.Run.Address(v.Global)
		return []Word{{addr, ok}}
	case v.IsConstant() || o.events[v.ID] == nil:
		return nil
	}
	e := o.events[v.ID]
	if e.Vector {
		return o.Words(o.Run.Lanes(*e), v.Type)
	}
	return []Word{{e.Bits, !e.Wide && !e.Poison && !e.Chosen}}
}

// Scalar returns the value of a scalar.
func (o *Observed) Scalar(v *ir.Value) Word {
	if words := o.Value(v); len(words) == 1 {
		return words[0]
	}
	return Word{}
}

// EachBlock calls visit for each block that the run entered, with the values that the block left.
func (o *Observed) EachBlock(visit func(id int) bool) {
	trace, block := o.Run.Trace, -1
	clear(o.events)
	for i := range trace {
		if e := &trace[i]; !e.Block {
			o.events[e.ID] = e
		} else if block >= 0 && !visit(block) {
			return
		} else {
			block = int(e.ID)
		}
	}
	if block >= 0 {
		visit(block)
	}
}
