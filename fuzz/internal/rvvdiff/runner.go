package rvvdiff

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// runner gives the judges of this package their runs of the interpreter.
type runner struct {
	program *interp.Program
	options interp.Options
}

// quickRuns is enough for a campaign, where the number of programs finds more than the number of inputs.
const quickRuns = 4

func newRunner(m *ir.Module, thorough bool) *runner {
	r := &runner{program: interp.NewProgram(m), options: interp.Options{Machine: true, Trace: true, TraceVectors: true}}
	if thorough {
		r.options.Effort = interp.Thorough
	}
	return r
}

// explore calls visit with runs that are free of undefined behaviour, until it returns false or has seen limit of
// them. A thorough runner has no limit.
func (r *runner) explore(f *ir.Func, limit int, visit func(*interp.Run) bool) (runs int) {
	r.program.Explore(f, r.options, func(run *interp.Run) bool {
		if !run.Conclusive() {
			return true
		}
		runs++
		return visit(run) && (runs < limit || r.options.Effort == interp.Thorough)
	})
	return runs
}

// observed holds the latest value that the interpreter gave each parameter and instruction.
type observed struct {
	run    *interp.Run
	xlen   int
	events []*interp.Event // by value
}

func newObserved(s *subject, run *interp.Run) *observed {
	return &observed{run: run, xlen: s.xlen, events: make([]*interp.Event, s.NumValues())}
}

// width is that of a scalar or a lane.
func (o *observed) width(t *ir.Type) int {
	if t.Scalar().IsPointer() {
		return o.xlen
	}
	return t.Scalar().Bits
}

func (o *observed) words(value interp.Value, t *ir.Type) []word {
	if t.IsAggregate() || o.width(t) == 0 || o.width(t) > 64 {
		return nil
	}
	words := make([]word, len(value))
	for i, l := range value {
		words[i] = wordOf(l, o.width(t))
	}
	return words
}

// value returns the lanes of v, or nil if they were not observed.
func (o *observed) value(v *ir.Value) []word {
	switch {
	case v.Op == ir.Param:
		return o.words(o.run.Input.Args[v.Index], v.Type)
	case v.Op == ir.ConstInt:
		return []word{known(v.Int.Uint64())}
	case v.Op == ir.GlobalRef:
		addr, ok := o.run.Address(v.Global)
		return []word{{addr, ok}}
	case v.IsConstant() || o.events[v.ID] == nil:
		return nil
	}
	e := o.events[v.ID]
	if e.Vector {
		return o.words(o.run.Lanes(*e), v.Type)
	}
	return []word{{e.Bits, !e.Wide && !e.Poison && !e.Chosen}}
}

// scalar returns the value of a scalar.
func (o *observed) scalar(v *ir.Value) word {
	if words := o.value(v); len(words) == 1 {
		return words[0]
	}
	return word{}
}

// eachBlock calls visit for each block that the run entered, with the values that the block left.
func (o *observed) eachBlock(visit func(id int) bool) {
	trace, block := o.run.Trace, -1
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
