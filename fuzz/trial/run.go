package trial

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/claims"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/execute"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/mir"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/refine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Run returns one result for each function, from one batch. It lowers the module in place to what the release can
// express. The error is for what stops the whole run, such as a missing tool or a wrong option.
func (t Trial) Run(ctx context.Context, o Options) ([]Result, error) {
	version := ""
	if o.Release != nil {
		o.Release.Lower(t.Module)
		version = o.Release.Version
	}
	funcs := t.Funcs()
	results := make([]Result, len(funcs))
	if err := t.guarded(ctx, o, funcs, results); err != nil {
		return nil, err
	}
	for i, f := range funcs {
		t.sign(&results[i], f.Name, version)
	}
	return results, nil
}

// Ready tries every tool and option that the trial needs. The error names what is wrong, and the cure.
func (t Trial) Ready(ctx context.Context, o Options) error {
	for _, p := range t.Pipelines {
		if err := o.Release.Usable(ctx, p.On(t.Config, o.Release.Major), t.Module.Triple); err != nil {
			return err
		}
	}
	if o.NoExecute || !slices.ContainsFunc(t.Pipelines, Pipeline.emitsCode) || !t.CanRun() {
		return nil
	}
	return execute.Try(ctx, t.Config)
}

// CanRun reports whether lockstep runs what the trial's pipelines emit on its target.
func (t Trial) CanRun() bool {
	return !slices.ContainsFunc(t.Pipelines, Pipeline.emitsCode) || execute.CanRun(t.Config)
}

// Skipped returns a skip for each function, for a release that refuses the trial's options.
func (t Trial) Skipped(release *llvm.Release, refusal error) []Result {
	funcs := t.Funcs()
	results := make([]Result, len(funcs))
	for i, f := range funcs {
		results[i].Skip("the release cannot run the command", refusal.Error())
		t.sign(&results[i], f.Name, release.Version)
	}
	return results
}

func (t Trial) sign(r *Result, function, version string) {
	r.Function, r.Component, r.Target, r.LLVM = function, t.Component, t.Config.Triple, version
	if r.Facts == nil {
		r.Facts = map[string]verdict.Tally{}
	}
	r.Settle()
}

// RunEach is Run for the first function of each module. They share one batch, and are not changed. First is nil, or
// holds for each an input to try before any other.
func (t Trial) RunEach(ctx context.Context, o Options, modules []*ir.Module, first []*interp.Input) ([]Result, error) {
	merged := ir.NewModule()
	merged.Triple, merged.Layout = t.Module.Triple, t.Module.Layout
	t, o.First = t.In(merged), map[string]*interp.Input{}
	for i, m := range modules {
		name := "case" + strconv.Itoa(i)
		if first != nil && first[i] != nil {
			m, o.First[name] = withPrefix(m, first[i], name+".")
		}
		t.Functions = append(t.Functions, merged.Import(m.Funcs[0], name).Name)
	}
	if len(modules) == 0 {
		return nil, nil
	}
	return t.Run(ctx, o)
}

// withPrefix gives a module's variables names that no merging will change, since an input knows them by name.
func withPrefix(m *ir.Module, input *interp.Input, prefix string) (*ir.Module, *interp.Input) {
	if len(m.Globals) == 0 {
		return m, input
	}
	m = m.Clone()
	for _, g := range m.Globals {
		g.Rename(prefix + g.Name)
	}
	return m, input.Renamed(func(name string) string {
		if m.Lookup(prefix+name) == nil {
			return name
		}
		return prefix + name
	})
}

// guarded lets a panic cost only the function that causes it, which becomes impl-wrong.
func (t Trial) guarded(ctx context.Context, o Options, funcs []*ir.Func, results []Result) (err error) {
	var whole Result
	if len(funcs) == 0 || whole.Guard(func() { err = t.judge(ctx, o, funcs, results) }) {
		return err
	}
	if len(funcs) == 1 {
		results[0] = whole
		return nil
	}
	half := len(funcs) / 2
	if err := t.guarded(ctx, o, funcs[:half], results[:half]); err != nil {
		return err
	}
	return t.guarded(ctx, o, funcs[half:], results[half:])
}

// stage is a batch under one of its pipelines.
type stage struct {
	Trial
	Options
	ctx      context.Context
	pipeline Pipeline
	batch    *judge.Batch
	entries  []*entry
}

type entry struct {
	judge.Case
	result *Result
	answer facts.Answer
}

func (t Trial) judge(ctx context.Context, o Options, funcs []*ir.Func, results []Result) error {
	s := &stage{Trial: t, Options: o, ctx: ctx}
	for i, f := range funcs {
		r := &results[i]
		*r = Result{Result: verdict.Result{Outcome: verdict.Outcome{Verdict: verdict.Agree}}}
		if t.excuse != "" {
			r.NotExecuted(t.excuse)
		}
		e := &entry{Case: judge.Case{Source: f, Result: &r.Result}, result: r}
		if input := o.First[f.Name]; input != nil {
			e.First = []*interp.Input{input}
		} else if t.Witness != "" {
			if input, err := interp.NewProgram(t.Module).ParseInput(f, t.Witness); err == nil {
				e.First = []*interp.Input{input}
			}
		}
		s.entries = append(s.entries, e)
	}
	for _, s.pipeline = range t.Pipelines {
		if err := s.run(); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) run() error {
	// Another pipeline would only show the same fault again.
	s.keep(func(e *entry) bool { return !e.Result.Verdict.BlamesLLVM() })
	if len(s.entries) == 0 {
		return nil
	}
	if s.Release == nil {
		return s.judgeGoAlone()
	}
	s.batch.Command = s.pipeline.On(s.Config, s.Release.Major)
	if s.pipeline.emitsCode() {
		return s.judgeCode()
	}
	return s.steps(
		step{factsJudge, s.solve},
		step{crashAlone, s.ask},
		step{factsJudge, s.compare},
		step{refineJudge, s.refine},
		step{claimsJudge, s.claims},
		step{factsJudge, s.testAnswers},
	)
}

func (s *stage) judgeGoAlone() error {
	if s.pipeline.Model == nil {
		return nil
	}
	s.batch.Command = s.pipeline.Command
	return s.steps(
		step{factsJudge, s.solve}, step{factsJudge, s.compare}, step{refineJudge, s.refine},
		step{claimsJudge, s.claims}, step{factsJudge, s.testAnswers},
	)
}

// keep narrows the batch.
func (s *stage) keep(wanted func(*entry) bool) {
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return !wanted(e) })
	s.batch = &judge.Batch{
		Module: s.Module, Release: s.Release, Effort: s.Effort, Hasty: s.Hasty, Explain: s.Explain,
	}
	for _, e := range s.entries {
		s.batch.Cases = append(s.batch.Cases, &e.Case)
	}
}

type step struct {
	by   judges
	work func() error
}

// steps runs those that the trial asks for, and notes on each result who last changed it.
func (s *stage) steps(steps ...step) error {
	before := make([]verdict.Verdict, len(s.entries))
	for _, each := range steps {
		if each.by != crashAlone && !s.asks(each.by) {
			continue
		}
		for i, e := range s.entries {
			before[i] = e.Result.Verdict
		}
		if err := each.work(); err != nil {
			return err
		}
		for i, e := range s.entries {
			r := e.result
			if r.Verdict == before[i] {
				continue
			}
			if r.pipeline, r.by = s.pipeline, each.by; r.Failure != nil {
				r.by = crashAlone
			}
			if r.Command.Tool == "" {
				r.Command = s.batch.Command
			}
		}
	}
	return s.ctx.Err()
}

func (s *stage) judgeCode() error {
	compile := step{crashAlone, func() error {
		for _, e := range s.entries {
			e.Result.NotExecuted(cmp.Or(s.excuse, "--no-execute was given"))
		}
		return execute.Compile(s.ctx, s.batch)
	}}
	run := step{executeJudge, func() error { return execute.Judge(s.ctx, s.batch) }}
	read := step{mirJudge, func() error { return mir.Judge(s.ctx, s.answered()) }}
	if s.only == crashAlone || s.NoExecute {
		return s.steps(compile, read)
	}
	return s.steps(run, read)
}

// answered returns the batch without the cases that LLVM gave no output for.
func (s *stage) answered() *judge.Batch {
	b := *s.batch
	b.Cases = slices.DeleteFunc(slices.Clone(b.Cases), func(c *judge.Case) bool {
		return c.Result.Verdict == verdict.LLVMCrash || c.Result.Verdict == verdict.Skipped
	})
	return &b
}

func (s *stage) refine() error {
	if s.pipeline.emitsIR() {
		refine.Judge(s.answered())
	}
	return nil
}

func (s *stage) claims() error {
	if s.pipeline.reports() == 0 {
		return nil
	}
	return claims.Judge(s.ctx, s.answered())
}
