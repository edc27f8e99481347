package reports

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

// Run prints a campaign on a screen or two: the most serious new bugs whole, and the rest as lines and counts.
func (t Terminal) Run(r *corpus.Run) {
	d := digestOf(r)
	whole := d.inFull(t.Verbose)
	for _, f := range whole {
		if f.Known && !t.Verbose {
			t.print("One of the known bugs that were hit, in full:\n\n")
		}
		t.Finding(f)
	}
	if !t.Verbose {
		rest := d.New[min(len(whole), len(d.New)):]
		t.some(len(rest), "new bug", func(i int) { t.findingLine(rest[i]) })
		if d.NewDifferences > 0 {
			t.print("LLVM and lockstep's Go model of it disagree here, but no run shows either to be wrong:\n")
		}
		t.some(d.NewDifferences, "new difference", func(i int) { t.findingLine(d.Differences[i]) })
	}
	t.some(len(d.Waiting), "open bug", func(i int) {
		t.print(fmt.Sprintf("%-10s %s: %s (%s)\n", "open", d.Waiting[i].Case, d.Waiting[i].Title, d.Waiting[i].Age))
	})
	t.some(len(r.FixedByPatch), "fixed failure", func(i int) {
		fix := r.FixedByPatch[i]
		t.print(fmt.Sprintf("%-10s %s: %s (%s on the baseline alone)\n", "fixed", fix.Component, fix.Cause,
			plural(fix.Hits, "hit")))
	})
	t.replay(r.Replay, false)
	lives := d.Lifetimes()
	t.some(len(lives), "bug", func(i int) {
		t.print(fmt.Sprintf("%-10s %s: first %s, last %s\n", "seen", lives[i].Bug, lives[i].First, lives[i].Last))
	})
	if t.Verbose {
		t.Stats(r.Components)
	} else {
		t.components(r.Components)
	}
	t.print(seedTable(r.Seeds, t.Verbose))
	t.conclusion(d, whole)
}

// inFull chooses the findings to print whole. With nothing new, a newcomer still sees what a bug looks like.
func (d digest) inFull(verbose bool) []*corpus.Finding {
	const most = 2
	if verbose {
		return slices.Concat(d.New, d.Stored, d.Known, d.Old, d.Differences)
	}
	if len(d.New) > 0 || d.Corpus != "" || d.Merged {
		return d.New[:min(most, len(d.New))]
	}
	known := slices.DeleteFunc(slices.Clone(d.Known), func(f *corpus.Finding) bool { return !f.Verdict.BlamesLLVM() })
	slices.SortStableFunc(known, func(a, b *corpus.Finding) int { return slices.Compare(obscurity(a), obscurity(b)) })
	return known[:min(1, len(known))]
}

// obscurity puts first the bug that is easiest to believe: a reduced case with a wrong value, and little to read.
func obscurity(f *corpus.Finding) []int {
	unless := map[bool]int{false: 1}
	return []int{unless[f.Reduced], unless[f.Kind == verdict.WrongValue], len(essence(f)) + len(f.Witness)}
}

// some prints the first few lines of a list, and counts the others.
func (t Terminal) some(n int, noun string, line func(i int)) {
	const few = 5
	for i := range n {
		if i == few && n > few+1 && !t.Verbose {
			t.print(fmt.Sprintf("%-10s and %s\n", "", plural(n-few, "more "+noun)))
			return
		}
		line(i)
	}
}

func (t Terminal) components(components map[string]*corpus.Stats) {
	if len(components) == 0 {
		return
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\ncomponent\tcases\texecuted\tnot-run\tskipped\tfailed\tagreement")
	for _, name := range slices.Sorted(maps.Keys(components)) {
		s, v := components[name], components[name].Verdicts
		fmt.Fprintf(table, "%s\t%d\t%s\t%d\t%d\t%d\t%s\n", name, s.Cases, percent(s.Executed, s.Cases), v[verdict.NotRun],
			v[verdict.Skipped], v[verdict.LLVMCrash]+v[verdict.LLVMWrong]+v[verdict.ImplWrong], agreement(s))
	}
	table.Flush()
	for line := range strings.Lines(text.String()) {
		t.print(strings.TrimRight(line, " \n") + "\n")
	}
	for _, name := range slices.Sorted(maps.Keys(components)) {
		if reasons := unchecked(components[name]); reasons != nil {
			t.print(name + ": most often " + reasons[0] + "\n")
		}
	}
	t.print("\n")
}

// rest counts what no short report lists.
func (d digest) rest() string {
	return strings.Join(counts(count{len(d.Known), "known bug", ""}, count{len(d.Old), "failure", " of the baseline too"},
		count{d.NewDifferences, "new difference", ""},
		count{len(d.Differences) - d.NewDifferences, "reviewed difference", ""},
	), ", ")
}

func (t Terminal) conclusion(d digest, whole []*corpus.Finding) {
	warnings := slices.Concat(d.Gaps, d.Warnings)
	t.some(len(warnings), "warning", func(i int) { t.print("warning: " + warnings[i] + "\n") })
	if d.Unconfirmed > 0 {
		t.print(fmt.Sprintf("%s did not come back alone, and are not reported\n", plural(d.Unconfirmed, "hit")))
	}
	t.print(fmt.Sprintf("%s in %.1f s against %s: %s, %d known, %s", plural(d.Cases, "case"), d.Seconds, d.Against(),
		plural(len(d.New), "new bug"), len(d.Stored)+len(d.Known), plural(len(d.Differences), "difference")))
	for _, part := range counts(count{len(d.Old), "old failure", ""}, count{len(d.Waiting), "open bug", ""}) {
		t.print(", " + part)
	}
	if t.print("\n"); d.Dir == "" {
		return
	}
	t.print("All of it is in " + filepath.Join(d.Dir, pageFile) + "\n")
	if len(whole) == 0 || t.Verbose {
		return
	}
	folder := quote(filepath.Dir(whole[0].Case))
	t.print("Next:\n")
	if slices.Contains(whole[0].Rendered, "repro.sh") {
		t.block(folder + "/repro.sh   # see it with LLVM alone")
	}
	t.block("lockstep bisect " + folder + "   # which releases and which pass")
	if whole[0].Known {
		t.block("lockstep fuzz --llvm BUILD/bin --seeds TEST.ll   # try your own build and tests")
	} else if d.Baseline == nil {
		t.block("lockstep corpus add --corpus " + quote(cmp.Or(d.Corpus, "DIR")) + " " + folder + "   # make it known")
	}
}
