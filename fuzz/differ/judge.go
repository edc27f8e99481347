package differ

import (
	"cmp"
	"context"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Retarget gives a module the triple of cfg and an explicit data layout, so that no party has to guess one. The
// module's own layout stays unless it was written for another architecture.
func Retarget(m *ir.Module, cfg llvm.Config) error {
	text := m.Layout.Text
	if m.Triple != "" && cfg.Triple != "" && architecture(m.Triple) != architecture(cfg.Triple) {
		text = ""
	}
	m.Triple = cmp.Or(cfg.Triple, m.Triple)
	if text = cmp.Or(text, cfg.Layout); text == "" {
		text = "e" // LLVM's defaults, for a target that has no table here
		if t, err := target.New(m.Triple, "", ""); err == nil {
			text = t.DataLayout()
		}
	}
	layout, err := ir.ParseLayout(text)
	if err == nil {
		m.Layout = layout
	}
	return err
}

func architecture(triple string) string {
	arch, _, _ := strings.Cut(triple, "-")
	return arch
}

// Judge returns one result for each function of the batch. A panic anywhere in the component costs only the
// function that causes it, which becomes impl-wrong. The module is lowered in place to what the release can express.
func Judge(ctx context.Context, c Component, batch *Batch) ([]verdict.Result, error) {
	batch.Release.Lower(batch.Module)
	results := make([]verdict.Result, len(batch.Funcs))
	if err := judgeInto(ctx, c, *batch, results); err != nil {
		return nil, err
	}
	name := c.Info().Name
	for i, f := range batch.Funcs {
		r := &results[i]
		r.Function, r.Component, r.Target, r.LLVM = f.Name, name, batch.Config.Triple, batch.Release.Version
		if r.Facts == nil {
			r.Facts = map[string]verdict.Tally{}
		}
		r.Settle()
		if r.Verdict.IsMismatch() && r.Command.Tool == "" {
			r.Command = c.Command(batch.Config, batch.Release)
		}
	}
	return results, nil
}

func judgeInto(ctx context.Context, c Component, batch Batch, results []verdict.Result) error {
	if len(results) == 0 {
		return nil
	}
	for i := range results {
		results[i] = verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}}
	}
	var err error
	var whole verdict.Result
	if whole.Guard(func() { err = c.Judge(ctx, &batch, results) }) {
		return err
	}
	if len(results) == 1 {
		results[0] = whole
		return nil
	}
	half := len(results) / 2
	front, back := batch, batch
	front.Funcs, back.Funcs = batch.Funcs[:half], batch.Funcs[half:]
	if err := judgeInto(ctx, c, front, results[:half]); err != nil {
		return err
	}
	return judgeInto(ctx, c, back, results[half:])
}
