package scev

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/scev/internal/engine"
)

// Report analyses a function that has a body, and returns what LLVM 22's print<scalar-evolution> would print for
// it. It asks its questions in LLVM's order, so flags appear where they do there. The trace may be nil.
func Report(f *ir.Func, trace *rules.Trace) string {
	shape, w := engine.NewShape(f), &engine.Writer{Names: ir.NamesOf(f)}
	engine.Run(shape, trace, func(e *engine.Engine) {
		const bytesPerValue = 160
		w.Reset()
		w.Grow(bytesPerValue * f.NumValues())
		shape.Layout(w, func(v *ir.Value) { e.ReportValue(w, v) }, func(l *ir.Loop) { e.ReportLoop(w, l) })
	})
	return w.String()
}

// Rules returns the names of the rules that Report records. One whose name starts with "hazard-" fires where
// LLVM 22 claims something that cannot be proved, and this package does not.
func Rules() []string { return engine.Catalog.Names() }
