package campaign

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/mutate"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// family is functions to mutate that share a trial, and so a process.
type family struct {
	trial trial.Trial
	funcs []*ir.Func
	path  string // of the user's file
}

// seedsComponent stands for the user's files. They share one lane, so that each gets the same number of turns.
var seedsComponent = &preset.Preset{Name: "seeds"}

// Sow makes the plan mutate the functions of a user's file under each of the trials, and generate nothing.
func (p *Plan) Sow(path string, trials []trial.Trial) error {
	before := len(p.seeds)
	for _, t := range trials {
		t.Module.StripDebugInfo() // a mutant would cost more to print than to compile
		t.Pipelines = forMutants(t.Pipelines)
		if funcs := slices.DeleteFunc(roots(t), isBoundByUncheckedRules); len(funcs) > 0 {
			// In a random order, so that a run which is too short for all of a folder takes a fair sample of it.
			at := gen.NewRand(p.Seed, uint64(len(p.seeds))).Intn(len(p.seeds) + 1)
			p.seeds, p.Components = slices.Insert(p.seeds, at, &family{t, funcs, path}), []*preset.Preset{seedsComponent}
		}
	}
	if len(p.seeds) == before {
		return errors.New("coroutines and functions with a collector are not mutated")
	}
	return nil
}

// reports matches the commands that are run for what they print, some of it on standard output.
var reports = regexp.MustCompile(`print|dump|dot-|view|debug|analy|check|eval|count|stats|lint|hello|remarks-output`)

// expectations are options that make a tool abort on valid IR, since they assert what is true of one test alone.
var expectations = []string{
	"abort-on-max-devirt-iterations-reached", "fast-isel-abort", "reassociate-geps-verify-no-dead-code",
}

// forMutants drops a test's expectations, and asks for the IR that it throws away, as one does that was written for a
// crash.
func forMutants(pipelines []trial.Pipeline) []trial.Pipeline {
	pipelines = slices.Clone(pipelines)
	for i := range pipelines {
		p := &pipelines[i]
		if p.Command = p.Without(expectations...); p.Tool == "opt" && !reports.MatchString(p.Command.String()) {
			p.Command = p.Without("disable-output")
		}
	}
	return pipelines
}

// isBoundByUncheckedRules reports whether the passes that lower f ask more of it than LLVM's verifier does, so that
// a crash on a mutant would be nobody's bug.
func isBoundByUncheckedRules(f *ir.Func) bool {
	for v := range f.Instrs() {
		if strings.HasPrefix(v.Intrinsic(), "coro.") {
			return true
		}
	}
	return slices.ContainsFunc(f.Properties, func(property string) bool { return strings.HasPrefix(property, "gc ") })
}

// sown lists the user's functions, so that one which never has a turn shows too.
func (p *Plan) sown() (counts []corpus.SeedCount) {
	for _, seed := range p.seeds {
		for _, f := range seed.funcs {
			counts = append(counts, corpus.SeedCount{Path: seed.path, Function: f.Name})
		}
	}
	// In order, which spares the run's table from moving its rows.
	slices.SortStableFunc(counts, func(a, b corpus.SeedCount) int { return cmp.Compare(a.Path, b.Path) })
	return counts
}

// roots returns a trial's functions without the internal ones that others call, which are mutated with their callers.
func roots(t trial.Trial) []*ir.Func {
	called := map[*ir.Func]bool{}
	for _, f := range t.Funcs() {
		for v := range f.Instrs() {
			if callee := v.Callee(); callee != nil && (callee.Linkage == "internal" || callee.Linkage == "private") {
				called[callee] = true
			}
		}
	}
	if outer := slices.DeleteFunc(t.Funcs(), func(f *ir.Func) bool { return called[f] }); len(outer) > 0 {
		return outer
	}
	return t.Funcs()
}

// mutant adds one to the batch.
func (b *batch) mutant(r *gen.Rand, from *family, learned *lore, name string) {
	const attempts = 4
	parent := learned.parent(r, from.funcs)
	made := origin{name: parent.seed}
	f := parent.Func
	for ; made.invalid < attempts; made.invalid++ {
		m := ir.Extract(parent.Func)
		if mutate.Func(r, m.Funcs[0], gen.Pick(r, from.funcs...), b.Config); ir.Verify(m) == nil {
			f = m.Funcs[0]
			break
		}
	}
	f = b.Module.Import(f, name)
	f.Linkage, f.Comdat = "", "" // or a pipeline may delete it
	b.Functions, b.origins = append(b.Functions, f.Name), append(b.origins, made)
}
