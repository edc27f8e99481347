// Package triage tells by experiment which bug a failure is, shrinks it, and names the pass that is guilty.
//
// A crash that says where it happened is known by that. Any other failure is defused: a small edit takes away what
// one known bug needs. If the program then passes, and the same pass is guilty, it was that bug. What a bug needs is
// worked out from its stored case, so the mechanism is the same for every corpus. docs/triage.md has the method.
package triage

import (
	"context"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Hit is one function with a mismatch. Its trial is narrowed to the pipeline and the judge that show it.
type Hit struct {
	trial.Trial
	Result *trial.Result
	// Bug is the one that explains it, once Explain has found that.
	Bug *Bug
	// Baseline, if set, gets the hit right, and must get its reduced case right too.
	Baseline *llvm.Release
	// Confirmed says that it has failed alone, in processes of its own.
	Confirmed bool

	reduced  bool
	gate     gate        // once its pass is found
	entire   bool        // it needs more of its module than its function refers to
	whole    trial.Trial // with every pipeline and judge, but no module
	tried    int         // how many of the known bugs it was tried against
	likeness int         // the percentage of its bug's needs that it has too
	cures    []need      // those needs
}

// NewHit returns the hit for one of a trial's results.
func NewHit(t trial.Trial, r *trial.Result) *Hit {
	own := *r
	h := &Hit{Trial: t.Narrow(r), Result: &own, entire: r.Function == "", whole: t}
	// These would keep the whole batch in memory.
	own.Output, h.whole.Module = nil, nil
	if f := h.Module.Func(r.Function); f != nil && r.Input != nil && !r.Input.IsProcess() {
		own.Input = r.Input.For(f)
	}
	return h
}

// with returns a hit like this one in another module, which no bug has been tried on.
func (h *Hit) with(m *ir.Module, r *trial.Result) *Hit {
	t := h.With(m)
	if h.entire {
		t = h.In(m)
	}
	return &Hit{Trial: t, Result: r, Baseline: h.Baseline, entire: h.entire, whole: h.whole}
}

// Isolate is NewHit for a user's module, where a failure may need a function's callers or the constructors.
func Isolate(ctx context.Context, o trial.Options, t trial.Trial, r *trial.Result) (*Hit, error) {
	h := NewHit(t, r)
	if h.entire || r.Verdict != verdict.LLVMWrong || len(h.Module.Definitions()) == len(t.Module.Definitions()) {
		return h, nil
	}
	o.Effort = interp.Thorough
	alone, err := h.run(ctx, o)
	if err == nil && alone.Verdict != r.Verdict {
		h.entire, h.Module = true, t.Module.Clone()
	}
	return h, err
}

// Again runs the hit alone, in processes of its own, and reports whether it fails there too. It then has that result.
func (h *Hit) Again(ctx context.Context, o trial.Options) (bool, error) {
	o.Explain = true
	r, err := h.run(ctx, o)
	if err != nil || r.Verdict != h.Result.Verdict {
		return false, err
	}
	r.File, r.Rules, r.Output = h.Result.File, h.Result.Rules, nil
	if r.Cause != h.Result.Cause {
		h.tried = 0 // what seemed to hang may have been on its way to a stack overflow
	}
	h.Result, h.Confirmed = r, true
	return true, nil
}

// Lasts is Again for a hang, with the full patience of the options. Any other failure lasts.
func (h *Hit) Lasts(ctx context.Context, o trial.Options) (bool, error) {
	if family(h.Result) != "hang" {
		return true, nil
	}
	return h.Again(ctx, o)
}

// run judges the hit as it stands, with its witness first.
func (h *Hit) run(ctx context.Context, o trial.Options) (*trial.Result, error) {
	if o = h.impatient(o); h.Result.Function == "" {
		return h.Whole(ctx, o.Release)
	}
	if len(h.Funcs()) == 0 {
		return new(trial.Result), nil
	}
	if h.Result.Input != nil {
		o.First = map[string]*interp.Input{h.Funcs()[0].Name: h.Result.Input}
	}
	t := h.Trial
	t.Module = t.Module.Clone() // a run lowers it in place
	results, err := t.Run(ctx, o)
	if err != nil {
		return nil, err
	}
	return trial.Strongest(results), nil
}

// passes reports whether a result shows that the hit's failure is gone. For a wrong result that takes runs.
func (h *Hit) passes(r *trial.Result) bool {
	needsRuns := family(h.Result) == "code" || family(h.Result) == "claim"
	return !r.Verdict.BlamesLLVM() && r.Verdict != verdict.Skipped && (r.Runs > 0 || !needsRuns)
}

func getsPoison(r *trial.Result) bool { return r.Input != nil && r.Input.HasPoison() }

// family is what all the failures of one bug have in common, whichever pipeline shows them.
func family(r *trial.Result) string {
	switch {
	case r.Kind == string(llvm.Hang) || r.Kind == string(llvm.OutOfMemory):
		return "hang"
	case r.Verdict == verdict.LLVMCrash:
		return "crash"
	case r.Kind == verdict.FalseClaim:
		return "claim"
	case r.Judge == "mir":
		return "mir"
	}
	return "code"
}

// FirstCrash returns the first function of a trial that crashes LLVM alone, or nil. It runs no code.
func FirstCrash(ctx context.Context, o trial.Options, t trial.Trial) (*Hit, error) {
	search := o
	search.Release = o.Release.UntilFault(new(llvm.Failure))
	results, err := t.CrashesOnly().Run(ctx, search)
	r := trial.Strongest(results)
	if err != nil || r.Verdict != verdict.LLVMCrash {
		return nil, err
	}
	h := NewHit(t, r)
	if again, err := h.Again(ctx, o); !again {
		return nil, err
	}
	return h, nil
}
