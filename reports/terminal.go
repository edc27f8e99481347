package reports

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
)

// Terminal renders results as plain text.
type Terminal struct {
	Out     io.Writer
	Color   bool
	Verbose bool // adds diffs, agreement by target, and the hits of each rule
}

// print keeps control characters from inputs off the terminal.
func (t Terminal) print(text string) {
	_, _ = io.WriteString(t.Out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}

func (t Terminal) verdict(v verdict.Verdict) {
	code := map[verdict.Verdict]string{verdict.Agree: "32", verdict.Differ: "33", verdict.Skipped: "2"}[v]
	if v.IsBug() {
		code = "1;31"
	}
	if t.Color {
		fmt.Fprintf(t.Out, "\x1b[%sm", code)
		defer fmt.Fprint(t.Out, "\x1b[0m")
	}
	t.print(fmt.Sprintf("%-10s ", v))
}

func (t Terminal) block(text string) {
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		t.print(strings.TrimRight("    "+line, " \n") + "\n")
	}
}

func (t Terminal) evidence(o *verdict.Outcome) {
	for _, line := range [][2]string{
		{"witness: ", o.Witness}, {"expected:", o.Expected}, {"actual:  ", o.Actual}, {"judge:   ", o.Judge},
	} {
		if line[1] != "" {
			t.block(line[0] + " " + line[1])
		}
	}
}

// Result prints one verdict of check.
func (t Terminal) Result(r *verdict.Result) {
	t.verdict(r.Verdict)
	where := r.File
	if r.Function != "" {
		where += " @" + r.Function
	}
	t.print(fmt.Sprintf("%s [%s %s]: ", where, r.Component, r.Target))
	if !r.Verdict.IsMismatch() {
		t.print(headline(r.Detail) + "\n")
		return
	}
	t.print(r.Cause + "\n")
	t.block(r.Detail)
	t.evidence(&r.Outcome)
	if t.Verbose {
		t.block(verdict.Diff(r.LLVMAnswer, r.GoAnswer))
	}
}

// Finding prints a finding whole.
func (t Terminal) Finding(f *corpus.Finding) {
	t.findingLine(f)
	t.block(f.Detail)
	t.evidence(&f.Outcome)
	t.print("\n")
	const longest = 60
	var body []string
	for line := range strings.Lines(f.Stored.Body) {
		if line != "\n" && !strings.HasPrefix(line, "target ") && !strings.HasPrefix(line, "declare ") {
			body = append(body, line)
		}
	}
	if len(body) > longest {
		body = append(body[:longest], "...")
	}
	t.block(strings.Join(body, ""))
	if t.Verbose {
		t.block(f.Diff)
	}
	t.print("\n")
	t.block("$ " + strings.ReplaceAll(f.Reproduce, corpus.CaseFile, f.Case))
	t.print("\n")
}

func (t Terminal) findingLine(f *corpus.Finding) {
	t.verdict(f.Verdict)
	t.print(fmt.Sprintf("%s: %s (%s, %s)\n", f.Component, f.Title(), plural(f.Hits, "hit"), status(f)))
}

// status says where the finding stands, and if it is not reduced.
func status(f *corpus.Finding) string {
	status := string(f.State)
	if !f.Reduced {
		status += ", not reduced"
	}
	return status
}

// Run prints a campaign: each bug whole, a line for each kind of difference, then the statistics.
func (t Terminal) Run(r *corpus.Run) {
	const mostDifferences = 12
	d := digestOf(r)
	for _, f := range slices.Concat(d.New, d.Known) {
		t.Finding(f)
	}
	for i, f := range d.Differences {
		if t.Verbose {
			t.Finding(f)
		} else if i < mostDifferences {
			t.findingLine(f)
		}
	}
	if more := len(d.Differences) - mostDifferences; more > 0 && !t.Verbose {
		t.print(fmt.Sprintf("           and %d more kinds of difference; --verbose shows all\n", more))
	}
	t.Replay(r.Replay)
	t.Stats(r.Components)
	t.print(seedTable(r.Seeds, t.Verbose))
	for _, warning := range r.Warnings {
		t.print("warning: " + warning + "\n")
	}
	if r.Unconfirmed > 0 {
		t.print(fmt.Sprintf("%s did not come back alone, and are not reported\n", plural(r.Unconfirmed, "hit")))
	}
	t.print(fmt.Sprintf("%s in %.1f s against LLVM %s: %s, %d known, %s; %s kept for coverage\n",
		plural(r.Cases, "case"), r.Seconds, r.LLVM, plural(len(d.New), "new bug"), len(d.Known),
		plural(len(d.Differences), "difference"), plural(len(r.Kept), "case")))
	if r.Dir != "" {
		t.print("Findings are in " + r.Dir + "\n")
	}
}

// Replay prints the corpus cases that need attention, and counts all.
func (t Terminal) Replay(replay []corpus.Replayed) {
	if len(replay) == 0 {
		return
	}
	var counts []string
	for _, status := range []corpus.ReplayStatus{corpus.NewlyFailing, corpus.Fixed, corpus.StillFailing, corpus.Passing, corpus.NotJudged, corpus.Damaged} {
		n := 0
		for _, each := range replay {
			if each.Status != status {
				continue
			}
			if n++; status != corpus.Passing || t.Verbose {
				t.print(fmt.Sprintf("%-13s %s: %s\n", status, each.Case, headline(each.Detail)))
			}
		}
		counts = append(counts, fmt.Sprintf("%d %s", n, status))
	}
	t.print("corpus: " + strings.Join(counts, ", ") + "\n")
}

// Stats prints each component's verdicts and its table of agreement.
func (t Terminal) Stats(components map[string]*corpus.Stats) {
	for _, name := range slices.Sorted(maps.Keys(components)) {
		s := components[name]
		t.print(fmt.Sprintf("\n%s: %s: %s\n", name, plural(s.Cases, "function"), s.VerdictCounts()))
		if s.Cases > s.Verdicts[verdict.LLVMCrash] {
			t.block(fmt.Sprintf("executed: %d (%s)", s.Executed, percent(s.Executed, s.Cases)))
		}
		for _, mark := range slices.Sorted(maps.Keys(s.Marks)) {
			t.block(fmt.Sprintf("%s: %d (%s)", mark, s.Marks[mark], percent(s.Marks[mark], s.Cases)))
		}
		for _, reason := range slices.Sorted(maps.Keys(s.Skips)) {
			t.block(fmt.Sprintf("skipped, %s: %d", reason, s.Skips[reason]))
		}
		t.agreement(s)
		t.rules(s)
	}
	t.print("\n")
}

func (t Terminal) agreement(s *corpus.Stats) {
	if len(s.Kinds) == 0 {
		return
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "agreement\t"+strings.Join(s.Kinds, "\t"))
	row := func(title string, facts corpus.Tallies) {
		for _, kind := range s.Kinds {
			title += fmt.Sprintf("\t%s of %d", percent(facts[kind].Agreed, facts[kind].Total), facts[kind].Total)
		}
		fmt.Fprintln(table, title)
	}
	row("all facts", s.Facts)
	if !maps.Equal(s.Facts, s.Blameless) {
		row("without LLVM's bugs", s.Blameless)
	}
	if t.Verbose && len(s.ByTarget) > 1 {
		for _, target := range slices.Sorted(maps.Keys(s.ByTarget)) {
			row(target, s.ByTarget[target])
		}
	}
	table.Flush()
	t.block(text.String())
}

func (t Terminal) rules(s *corpus.Stats) {
	if len(s.Rules) == 0 {
		return
	}
	line := fmt.Sprintf("rules reached: %d of %d", s.RulesReached(), len(s.Rules))
	if never := s.RulesNeverReached(); len(never) > 0 && (t.Verbose || len(never) <= 6) {
		line += "; never: " + strings.Join(never, ", ")
	}
	t.block(line)
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		if hits := s.Rules[name]; t.Verbose && hits != (rules.Hits{}) {
			t.block(fmt.Sprintf("  %-40s %8d fired %8d declined", name, hits.Fired, hits.Declined))
		}
	}
}

// percent rounds down, so that 100% means all.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", float64(part*1000/whole)/10)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
