package triage

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Alone returns a wrong result of opt's pipeline as its guilty pass alone shows it, on the IR that reaches that pass.
// A pass may need what the last few left in the analyses, so those are tried too. Failing that, it returns the hit.
func Alone(ctx context.Context, o trial.Options, h *Hit) (*Hit, error) {
	if h.Result.Verdict != verdict.LLVMWrong || h.Pipelines[0].Tool != "opt" {
		return h, nil
	}
	o.Effort = interp.Thorough
	var mu sync.Mutex
	names := map[int]string{}
	limited := func(n int) *llvm.Release {
		return o.Release.WithPassLimit(n, func(number int, pass string) {
			mu.Lock()
			defer mu.Unlock()
			names[number] = pass
		})
	}
	guilty, err := least(64, func(n int) (bool, error) { return h.failsOn(ctx, hasty(o), limited(n)) })
	if err != nil || guilty == 0 {
		return h, err
	}
	cmd := h.Pipelines[0].On(h.Config, o.Release.Major)
	listing, err := o.Release.Run(ctx, cmd.With("-print-pipeline-passes"), nil)
	if err != nil {
		return nil, err
	}
	for _, before := range []int{0, 1, 2, 4, 8} {
		var stretch []string
		for n := max(1, guilty-before); n <= guilty; n++ {
			stretch = append(stretch, names[n])
		}
		t, err := h.after(ctx, limited(max(0, guilty-before-1)), cmd)
		if err != nil || t.Module == nil {
			return h, err
		}
		for _, passes := range spellings(stretch, string(listing.Stdout)) {
			t.Pipelines = []trial.Pipeline{{Command: h.Pipelines[0].Without("passes").With("-passes=" + passes)}}
			if alone, err := h.within(ctx, o, t); alone != nil || err != nil {
				return alone, err
			}
		}
	}
	return h, nil
}

// after returns a trial like the hit's, of what a command makes of its module. Without an output it has no module.
func (h *Hit) after(ctx context.Context, release *llvm.Release, cmd llvm.Command) (trial.Trial, error) {
	t := trial.Trial{Component: h.Component, Config: h.Config}
	text, err := release.Write(h.Module)
	if err != nil {
		return t, err
	}
	out, err := release.Run(ctx, cmd, []byte(text))
	if err == nil && out.Failure == nil {
		t.Module, err = release.Read(out.Stdout)
	}
	return t, err
}

// within returns the smallest function of a trial that LLVM gets wrong, or nil. A wrong value goes before new poison,
// which no program would show.
func (h *Hit) within(ctx context.Context, o trial.Options, t trial.Trial) (*Hit, error) {
	o.First, o.Explain = map[string]*interp.Input{h.Result.Function: h.Result.Input}, true
	results, err := t.In(t.Module.Clone()).Run(ctx, o)
	if refusesOptions(err) {
		return nil, nil
	}
	results = slices.DeleteFunc(results, func(r trial.Result) bool { return r.Verdict != verdict.LLVMWrong })
	if err != nil || len(results) == 0 {
		return nil, err
	}
	cost := func(r trial.Result) int {
		const whole, otherKind = 1 << 20, 1 << 21
		cost := t.Only(r.Function).Size()
		if r.Input != nil && r.Input.IsProcess() {
			cost += whole
		}
		if r.Kind != h.Result.Kind {
			cost += otherKind
		}
		return cost
	}
	best := slices.MinFunc(results, func(a, b trial.Result) int { return cost(a) - cost(b) })
	best.File = h.Result.File
	return Isolate(ctx, o, t, &best)
}

// leafPass matches a pass in a printed pipeline, with its parameters, and the bracket that follows an adaptor.
var leafPass = regexp.MustCompile(`([\w-]+)(<[^()]*?>)?(\(?)`)

// spellings returns the pipelines that run passes as a listing has them: one for each set of parameters that the last
// has there. The names are those of -opt-bisect-limit, which before LLVM 22 are the classes'.
func spellings(names []string, listing string) (pipelines []string) {
	plain := strings.NewReplacer("-", "", "pass", "", "llvm::", "", "simplification", "simplify",
		"correlatedvalue", "correlated", "loopstrengthreduce", "loopreduce", "indvarsimplify", "indvars",
		"loopfullunroll", "loopunrollfull", "loopidiomrecognize", "loopidiom", "inliner", "inline")
	head := ""
	for i, name := range names {
		var forms []string
		for _, found := range leafPass.FindAllStringSubmatch(listing, -1) {
			if found[3] == "" && plain.Replace(found[1]) == plain.Replace(strings.ToLower(name)) {
				forms = append(forms, found[1], found[0])
			}
		}
		if i < len(names)-1 && forms != nil {
			head += forms[1] + ","
		}
		for _, form := range forms {
			if i == len(names)-1 && !slices.Contains(pipelines, head+form) {
				pipelines = append(pipelines, head+form)
			}
		}
	}
	for i := 0; head != "" && i < len(pipelines); i++ {
		pipelines[i] = "function(" + pipelines[i] + ")" // or a first loop pass would make it a pipeline of those
	}
	return pipelines
}
