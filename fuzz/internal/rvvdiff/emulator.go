package rvvdiff

import (
	"bytes"
	"context"
	"regexp"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// clearOfEmulator withdraws an accusation if the code has an instruction that QEMU 7.2 itself gets wrong.
func clearOfEmulator(ctx context.Context, batch *differ.Batch, f *ir.Func, r machine.Report) (machine.Report, error) {
	if batch.Module.Layout.PointerBits(0) != 32 || !reachesDoubles(f) {
		return r, nil
	}
	parts, err := batch.Release.RunBatch(ctx, llvm.Job{Command: r.Wrong.Command, Funcs: []*ir.Func{f}, Callees: true})
	if err != nil {
		return r, err
	}
	if bytes.Contains(parts[0].Stdout, []byte("\tvfslide1")) {
		return machine.Report{NotExecuted: "QEMU cuts the double of a vfslide1 to 32 bits on RV32"}, nil
	}
	return r, nil
}

// overlapping matches the instructions whose destination may not be one of their sources.
var overlapping = regexp.MustCompile(`\tv(?:f?slide1?up|rgather|rgatherei16|compress)\.\w+\t(v\d+), (v\d+), (\w+)`)

// nameTrap gives a trap its cause, if the code has an instruction with a reserved choice of registers.
func nameTrap(ctx context.Context, batch *differ.Batch, f *ir.Func, wrong *verdict.Outcome) error {
	parts, err := batch.Release.RunBatch(ctx, llvm.Job{Command: wrong.Command, Funcs: []*ir.Func{f}, Callees: true})
	if err != nil {
		return err
	}
	for _, registers := range overlapping.FindAllStringSubmatch(string(parts[0].Stdout), -1) {
		if registers[1] == registers[2] || registers[1] == registers[3] {
			wrong.Cause, wrong.Shape = "destination of a slide or permutation overlaps its source", ""
		}
	}
	return nil
}

// reachesDoubles reports whether the function or a callee may put a double in a vector.
func reachesDoubles(f *ir.Func) bool {
	for v := range f.Instrs() {
		if callee := v.Callee(); v.Type.Scalar() == ir.Double || callee != nil && !callee.IsDeclaration() {
			return true
		}
	}
	return false
}
