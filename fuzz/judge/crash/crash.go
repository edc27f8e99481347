// Package crash is the judge that every pipeline meets: LLVM must not die, hang, run out of memory or emit something
// that it cannot read itself. It hands what LLVM printed on to the other judges.
package crash

import (
	"context"

	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Part is what one process printed for some of a batch's cases. One with a Failure has a single case, which failed
// alone.
type Part struct {
	Cases []*judge.Case
	llvm.Output
}

// Run runs the batch's command in as few processes as its failures allow. The job says how; its command and functions
// are filled in here.
func Run(ctx context.Context, b *judge.Batch, job llvm.Job) ([]Part, error) {
	groups, caseOf := [][]*ir.Func{nil}, make(map[*ir.Func]*judge.Case, len(b.Cases))
	for _, c := range b.Cases {
		if caseOf[c.Source] = c; c.Risky {
			groups = append(groups, []*ir.Func{c.Source})
		} else {
			groups[0] = append(groups[0], c.Source)
		}
	}
	var parts []Part
	job.Command = b.Command
	for _, job.Funcs = range groups {
		ran, err := b.Release.RunBatch(ctx, job)
		if err != nil {
			return nil, err
		}
		for _, each := range ran {
			part := Part{Output: each.Output}
			for _, f := range each.Funcs {
				part.Cases = append(part.Cases, caseOf[f])
			}
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// Unreadable returns the failure of a command whose output LLVM cannot read either, or nil if the reader alone is at
// fault. LLVM's verifier overlooks some things that its parser does not, such as a mistyped constant.
func Unreadable(ctx context.Context, b *judge.Batch, output []byte) (*llvm.Failure, error) {
	again, err := b.Release.Run(ctx, llvm.Command{Tool: "opt", Args: []string{"-disable-output"}}, output)
	f := again.Failure
	if f == nil || f.Kind != llvm.InvalidInput {
		return nil, err
	}
	const prefix = "LLVM cannot read its own output: "
	f.Kind, f.Command, f.Message, f.Signature = llvm.BrokenOutput, b.Command, prefix+f.Message, prefix+f.Signature
	return f, nil
}
