package triage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// gate is the experiment that shows, for a whole batch at once, whether a bug's pass is guilty of a hit. Besides the
// three below, it is the name of a pass without which the hit must pass.
type gate string

const (
	optional gate = "optional" // the hit must pass with every optional pass off
	required gate = "required" // it must fail even so
	selector gate = "selector" // it must pass with SelectionDAG in the place of GlobalISel or FastISel
)

// isSelection reports whether the gate may stand for llc's selector, which still runs when it is turned off, only
// without its optimisations. Which of its bugs that hides varies with the program.
func (g gate) isSelection() bool { return g == required || strings.HasSuffix(string(g), "isel") }

// firstWithDisable is the first release whose -opt-disable takes the names that its -opt-bisect-limit prints.
const firstWithDisable = 22

// admits reports for each hit whether the gate's pass is guilty of it.
func (g gate) admits(ctx context.Context, o trial.Options, hits []*Hit) ([]bool, error) {
	if g == selector {
		return passOnSelectionDAG(ctx, o, hits)
	}
	if g == optional || g == required || g == "" || o.Release.Major < firstWithDisable {
		o.Release = o.Release.WithPassLimit(0, nil)
	} else {
		o.Release = o.Release.WithoutPass(string(g))
	}
	all, err := rerun(ctx, o, hits)
	if err != nil {
		return nil, err
	}
	guilty := make([]bool, len(hits))
	for i, e := range all {
		guilty[i] = g == required && e.fails() || g != required && e.passes()
	}
	return guilty, nil
}

// sharesPass asks the other way round: is the hit's own pass guilty of the bug's case? The search may have ended at a
// pass that only prepares the ground for that case.
func (h *Hit) sharesPass(ctx context.Context, o trial.Options, b *Bug) (bool, error) {
	if b.gate == selector {
		return false, nil
	}
	own, err := h.findPass(ctx, o)
	if err != nil || own.isSelection() || own == optional || b.Shown == nil {
		return own.isSelection() && b.gate.isSelection(), err
	}
	guilty, err := own.admits(ctx, o, []*Hit{b.Shown})
	return err == nil && guilty[0], err
}

// ByPass sorts hits with one symptom by their guilty pass, which it names in the first of each kind. It looks for a
// few passes; the hits that are left stay with the last.
func ByPass(ctx context.Context, o trial.Options, hits []*Hit) (sorted [][]*Hit, err error) {
	const mostPasses = 3
	for len(hits) > 0 {
		first, g := hits[0], gate("")
		if f := first.Result.Failure; f == nil || !tellsBug(f) {
			if g, err = first.findPass(ctx, hasty(o)); err != nil {
				return nil, err
			}
		}
		if g == "" || len(sorted) == mostPasses-1 {
			return append(sorted, hits), nil
		}
		guilty, err := g.admits(ctx, hasty(o), hits[1:])
		if err != nil {
			return nil, err
		}
		same, others := []*Hit{first}, []*Hit(nil)
		for i, h := range hits[1:] {
			if guilty[i] {
				same = append(same, h)
			} else {
				others = append(others, h)
			}
		}
		sorted, hits = append(sorted, same), others
	}
	return sorted, nil
}

// FindPass names the guilty pass in the hit's result, and the transformation in it where LLVM can count those.
func (h *Hit) FindPass(ctx context.Context, o trial.Options) error {
	if f := h.Result.Failure; f != nil && tellsBug(f) {
		return nil
	}
	_, err := h.findPass(ctx, hasty(o))
	return cmp.Or(err, h.findStep(ctx, hasty(o)))
}

// failsOn reports whether the hit has the same kind of failure on a variant of the build.
func (h *Hit) failsOn(ctx context.Context, o trial.Options, release *llvm.Release) (bool, error) {
	o.Release = release
	r, err := h.run(ctx, o)
	return err == nil && r.Verdict == h.Result.Verdict && family(r) == family(h.Result), err
}

func (h *Hit) findPass(ctx context.Context, o trial.Options) (g gate, err error) {
	if h.gate == "" {
		h.gate, err = h.bisect(ctx, o)
	}
	return h.gate, err
}

// bisect cuts LLVM's optional passes off after the nth, in search of the least n with the failure.
func (h *Hit) bisect(ctx context.Context, o trial.Options) (gate, error) {
	var mu sync.Mutex
	names := map[int]string{}
	fails := func(n int) (bool, error) {
		return h.failsOn(ctx, o, o.Release.WithPassLimit(n, func(number int, pass string) {
			mu.Lock()
			defer mu.Unlock()
			names[number] = pass
		}))
	}
	blame := func(pass string) {
		if f := h.Result.Failure; f == nil || f.Pass == "" || f.Kind == llvm.BrokenOutput || f.Pass == llvm.VerifierPass {
			h.Result.Pass = pass
		}
	}
	if always, err := fails(0); always || err != nil {
		blame(requiredPass(h.Pipelines[0]))
		return required, err
	}
	// The numbers that a run with none on prints are a guess, since passes make work for others.
	n, err := least(max(1, len(names)), fails)
	if err != nil || names[n] == "" {
		return optional, err
	}
	if blame(names[n]); o.Release.Major < firstWithDisable {
		return optional, nil
	}
	if still, err := h.failsOn(ctx, o, o.Release.WithoutPass(names[n])); still || err != nil {
		return optional, err
	}
	return gate(names[n]), nil
}

// least returns the least n above 0 for which fails holds, or 0 if it finds none. The search starts at guess.
func least(guess int, fails func(n int) (bool, error)) (int, error) {
	const most = 1 << 20
	good, bad := 0, 0
	for bad != good+1 {
		n := (good + bad) / 2
		if bad == 0 {
			n = max(guess, 8*good)
		}
		failed, err := fails(n)
		switch {
		case err != nil || n > most:
			return 0, err
		case failed:
			bad = n
		default:
			good = n
		}
	}
	return bad, nil
}

// LateStage stands for the guilty pass of llc where the fault stays with every optional pass off.
const LateStage = "instruction selection, or a later pass that cannot be turned off"

// requiredPass describes what still runs when every optional pass is off.
func requiredPass(p trial.Pipeline) string {
	switch passes := p.Passes(); {
	case p.Tool == "llc":
		return LateStage
	case strings.Contains(passes, trial.PrintPass):
		return "scalar-evolution"
	case passes != "":
		return passes
	}
	for _, arg := range p.Args {
		if name, value := llvm.SplitOption(arg); value == "" && name != "S" && !strings.HasPrefix(name, "disable-") {
			return name
		}
	}
	return ""
}

// counters gives the debug counter that counts a pass's transformations. Every selector has "dagcombine".
var counters = map[string]string{
	"instcombine": "instcombine-visit", "slp-vectorizer": "slp-vectorized", "early-cse": "early-cse",
	"dse": "dse-memoryssa", "dce": "dce-transform", "div-rem-pairs": "div-rem-pairs-transform",
	"constraint-elimination": "conds-eliminated", "newgvn": "newgvn-vn", "machine-cp": "machine-cp-fwd",
	"partially-inline-libcalls": "partially-inline-libcalls-transform", "isel": "dagcombine",
}

// firstWithCounters is the first release whose builds without assertions have debug counters.
const firstWithCounters = 22

// findStep points at the one transformation of the guilty pass after which the hit fails.
func (h *Hit) findStep(ctx context.Context, o trial.Options) error {
	pass := h.Result.Pass
	counter := cmp.Or(counters[pass], counters[pass[strings.LastIndexByte(pass, '-')+1:]])
	if counter == "" || o.Release.Major < firstWithCounters {
		return nil
	}
	option := func(steps string) string { return "-debug-counter=" + counter + "=" + steps }
	fails := func(steps string) (bool, error) {
		counted := *h
		counted.Config.Flags = append(slices.Clip(h.Config.Flags), option(steps))
		return counted.failsOn(ctx, o, o.Release)
	}
	const never = "1000000000"
	if still, err := fails(never); still || err != nil {
		if refusesOptions(err) {
			return nil
		}
		return err
	}
	firstSteps := func(n int) string { return strings.TrimSuffix(fmt.Sprint("0-", n-1), "-0") }
	n, err := least(16, func(n int) (bool, error) { return fails(firstSteps(n)) })
	if n > 0 {
		h.Result.Step = fmt.Sprintf("%s is the shortest run of transformations that fails", option(firstSteps(n)))
	}
	return err
}
