package triage

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Bug is a case that stands for a bug, and how to tell that bug in another program.
type Bug struct {
	Case *corpus.Case
	// Shown is the case as it fails on the build under test, or nil if it does not.
	Shown *Hit

	traits
	// broad is set for what a patch broke. One change shows in many forms, so the guilty pass alone tells it.
	broad bool
	// formOf is set if this is only another form of a bug, which a reduction has shown.
	formOf   *Bug
	trial    trial.Trial
	backEnd  backEnd
	replayed sync.Once
	studied  sync.Once
}

// traits are what experiments on a case have shown. A header keeps them in its defuse lines.
type traits struct {
	family string
	// crash is the signature of a crash, and enough says that it tells the bug from others.
	crash  string
	enough bool
	rules  []rule
	needs  []need
	gate   gate
}

func (t traits) lines() []string {
	lines := []string{"shows " + t.family}
	if t.crash != "" {
		lines = append(lines, map[bool]string{true: "crash ", false: "vague-crash "}[t.enough]+t.crash)
	}
	for _, r := range t.rules {
		lines = append(lines, "rule "+r.component+" "+r.name)
	}
	for _, n := range t.needs {
		lines = append(lines, n.String())
	}
	if t.gate != "" {
		lines = append(lines, "gate "+string(t.gate))
	}
	return lines
}

// parseTraits ignores a line that it does not know: the lines are only a cache.
func parseTraits(lines []string) (t traits) {
	for _, line := range lines {
		switch key, rest, _ := strings.Cut(line, " "); key {
		case "shows":
			t.family = rest
		case "crash", "vague-crash":
			t.crash, t.enough = rest, key == "crash"
		case "rule":
			component, name, _ := strings.Cut(rest, " ")
			t.rules = append(t.rules, rule{component, name})
		case "gate":
			t.gate = gate(rest)
		default:
			if n, ok := parseNeed(strings.Split(line, " ")); ok {
				t.needs = append(t.needs, n)
			}
		}
	}
	return t
}

// A release build names only exported frames, so the innermost may be just the pass's entry point.
var tellingFrame = regexp.MustCompile(` from | at [\w:~]+$`)
var entryPoint = regexp.MustCompile(`::run(On\w+)?$`)

// tellsBug reports whether a crash says where it happened. A hang, a bare signal and the verifier do not.
func tellsBug(f *llvm.Failure) bool {
	inVerifier := f.Pass == llvm.VerifierPass || strings.Contains(f.Pass, "Verif")
	return f.Kind == llvm.Crash && f.Pass != "" && !inVerifier &&
		(!f.FromStack || tellingFrame.MatchString(f.Message) && !entryPoint.MatchString(f.Message))
}

// study finds the hit's guilty pass, and what it cannot fail without.
func study(ctx context.Context, o trial.Options, h *Hit) (t traits, err error) {
	t.family = family(h.Result)
	if f := h.Result.Failure; f != nil {
		t.crash, t.enough = f.Signature, tellsBug(f)
	}
	if h.entire {
		return t, h.FindPass(ctx, o)
	}
	if t.rules, err = rulesOf(ctx, o, h); err != nil || t.enough && t.rules == nil {
		return t, err
	}
	if t.rules == nil {
		if t.needs, err = needsOf(ctx, o, h); err != nil {
			return t, err
		}
	}
	if t.gate, err = h.findPass(ctx, o); err != nil {
		return t, err
	}
	// The search may end at any pass that leaves a selector's mistake to be seen.
	guilty, err := selector.admits(ctx, o, []*Hit{h})
	if err == nil && guilty[0] {
		t.gate = selector
	}
	return t, err
}

// rulesOf returns the unsound rules that the hit meets, and passes without.
func rulesOf(ctx context.Context, o trial.Options, h *Hit) (found []rule, err error) {
	w := newWatcher(h.Component, h)
	var met []rule
	var all []*experiment
	for _, name := range w.met(h.Module) {
		if sites := w.around(h.Module, name); sites != nil {
			met, all = append(met, rule{h.Component, name}), append(all, &experiment{hit: h, module: edited(h.Module, sites)})
		}
	}
	if err := conduct(ctx, o, all); err != nil {
		return nil, err
	}
	var innocent []string
	for i, e := range all {
		if e.passes() {
			found, innocent = append(found, met[i]), append(innocent, w.met(e.module)...)
		}
	}
	// A rule that a passing program still meets was only in the way of the edit.
	if guilty := slices.DeleteFunc(slices.Clone(found), func(r rule) bool {
		return slices.Contains(innocent, r.name)
	}); len(guilty) > 0 {
		return guilty, nil
	}
	return found, nil
}

// A bug keeps its most telling needs, since a hit has others of its own: so many that keep the meaning, and so many
// operations.
const keptEdits, keptOperations = 3, 2

func needsOf(ctx context.Context, o trial.Options, h *Hit) ([]need, error) {
	const mostTried = 100
	needs, where := needsIn(h.Module), placesIn(h.Module)
	all := make([]*experiment, min(len(needs), mostTried))
	for i := range all {
		all[i] = &experiment{hit: h, module: edited(h.Module, where.in(h, needs[i]))}
	}
	if err := conduct(ctx, o, all); err != nil {
		return nil, err
	}
	var cures, edits, operations, inputs []need
	for i, e := range all {
		if e.passes() {
			cures = append(cures, needs[i])
		}
	}
	for _, n := range cures {
		switch hidden := (need{hide, n.at, "constant"}); {
		// Another constant may only have kept the witness from the fault.
		case n.action == tame && n.at.operation() != "fcmp" &&
			slices.Contains(needs, hidden) && !slices.Contains(cures, hidden):
		case n == poisonArgument:
			if getsPoison(h.Result) { // or noundef only made the pass take another way
				inputs = append(inputs, n)
			}
		case n.action == allow && h.Result.Kind != verdict.WrongValue:
		case n.action == allow:
			// It may only have made the source as poisonous, or left too few of a quick run's inputs.
			thorough, e := o, &experiment{hit: h, module: edited(h.Module, where.of(n))}
			thorough.Effort = interp.Thorough
			if err := conduct(ctx, thorough, []*experiment{e}); err != nil {
				return nil, err
			}
			if e.passes() {
				inputs = append(inputs, n)
			}
		case n.action != avoid:
			edits = append(edits, n)
		// In a reduced case every operation is needed, so a common one tells something only if nothing else does.
		case n.at.rarity() >= len(commonness) || len(operations) == 0 || n.weight() == operations[0].weight():
			operations = append(operations, n)
		}
	}
	if slices.ContainsFunc(edits, need.isStructural) {
		operations = slices.DeleteFunc(operations, func(n need) bool { return n.at.rarity() < len(commonness) })
	}
	edits, operations = edits[:min(len(edits), keptEdits)], operations[:min(len(operations), keptOperations)]
	return slices.Concat(inputs, edits, operations), nil
}

// replay runs the bug's case on the build under test, once. Most cases fail at the first try with few inputs.
func (b *Bug) replay(ctx context.Context, o trial.Options) (err error) {
	b.replayed.Do(func() {
		if o.Release, o.Explain = o.Release.WithPatience(ExpectedHangPatience), true; b.family == "hang" {
			o.Release = o.Release.WithPatience(hastyHangPatience)
		}
		for _, o.Effort = range []interp.Effort{interp.Quick, interp.Thorough} {
			var results []trial.Result
			if results, err = b.trial.Run(ctx, o); err != nil {
				break
			}
			if r := trial.Strongest(results); r.Verdict.BlamesLLVM() {
				b.Shown = NewHit(b.trial, r)
				break
			}
		}
	})
	if refusesOptions(err) {
		return nil
	}
	return err
}

// prepare works out the traits that the header does not have, or that name what its case lacks.
func (b *Bug) prepare(ctx context.Context, o trial.Options) (err error) {
	b.studied.Do(func() {
		where := placesIn(b.trial.Module)
		isStale := func(n need) bool { return where.of(n) == nil }
		if b.traits = parseTraits(b.Case.Defuse); b.family != "" && !slices.ContainsFunc(b.needs, isStale) {
			return
		}
		if err = b.replay(ctx, o); err == nil && b.Shown != nil {
			b.traits, err = study(ctx, hasty(o), b.Shown)
		}
	})
	return err
}

// isLive reports whether the build has the bug. Only then can it explain a hit. A crash may come and go, so for that
// the header's word is enough.
func (b *Bug) isLive(ctx context.Context, o trial.Options) (bool, error) {
	err := b.replay(ctx, o)
	return b.Shown != nil || b.Case.Expects("", o.Release) == verdict.LLVMCrash && b.family == "crash", err
}

// Finding returns the finding of a known bug, under the name of its first case. Its stored case stands in for the hit
// where it fails on this build.
func (b *Bug) Finding(release *llvm.Release, first *corpus.Case, hit *Hit) *corpus.Finding {
	f := cmp.Or(b.Shown, hit).Finding(release, b.Shown != nil)
	if id := first.Findings; len(id) > 0 {
		f.ID, f.Component, f.Cause, f.Shape, f.Stored.Findings = id[0].String(), first.Component, id[0].Cause, id[0].Shape, id
	}
	f.Pass = cmp.Or(b.Case.Pass, f.Pass)
	if b.Shown != nil {
		f.Stored.Inherit(b.Case.String())
		f.Stored.Pass, f.Stored.Defuse = f.Pass, b.Case.Defuse
	}
	return f
}
