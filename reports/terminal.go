package reports

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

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
	code := map[verdict.Verdict]string{
		verdict.Agree: "32", verdict.Differ: "33", verdict.Skipped: "2", verdict.NotRun: "2",
	}[v]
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
		{"pass:    ", guiltyPass(o)},
	} {
		if line[1] != "" {
			t.block(line[0] + " " + line[1])
		}
	}
}

func guiltyPass(o *verdict.Outcome) string { return strings.Trim(o.Pass+", "+o.Step, ", ") }

// quote spells a path for a shell.
func quote(path string) string {
	quoted, _ := syntax.Quote(path, syntax.LangBash) // only a NUL cannot be quoted, and no path has one
	return quoted
}

// clip keeps the start of a text, unless all is asked for.
func (t Terminal) clip(text string, lines int) string {
	if start := firstLines(text, lines); len(start) < len(text) && !t.Verbose {
		return start + "..."
	}
	return text
}

// Result prints one verdict of check.
func (t Terminal) Result(r *verdict.Result) {
	t.verdict(r.Verdict)
	where := r.File
	if r.Function != "" {
		where += " @" + r.Function
	}
	t.print(fmt.Sprintf("%s [%s]: ", where, strings.TrimSpace(r.Component+" "+r.Target)))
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
	t.block(t.clip(f.Detail, 3))
	t.evidence(&f.Outcome)
	if f.RootCause != "" && f.Upstream != "" { // until someone has looked, it only repeats the symptom
		t.block("cause:    " + f.RootCause)
	}
	if address := link(f.Upstream); address != "" {
		t.block("upstream: " + address)
	}
	t.print("\n")
	t.block(t.clip(essence(f), 22))
	if t.Verbose {
		t.block(f.Diff)
	}
	t.print("\n")
	if f.Impact != "" {
		t.block("impact:   " + impact(f))
	}
	t.block("$ " + strings.ReplaceAll(f.Reproduce, "< "+corpus.CaseFile, "< "+quote(cmp.Or(f.Case, corpus.CaseFile))))
	t.print("\n")
}

// essence is a finding's IR without the lines that a reader can guess.
func essence(f *corpus.Finding) string {
	var body strings.Builder
	for line := range strings.Lines(f.Stored.Body) {
		if line != "\n" && !strings.HasPrefix(line, "target ") && !strings.HasPrefix(line, "declare ") {
			body.WriteString(line)
		}
	}
	return body.String()
}

func (t Terminal) findingLine(f *corpus.Finding) {
	t.verdict(f.Verdict)
	t.print(fmt.Sprintf("%s: %s (%s, %s)\n", f.Component, f.Title(), plural(f.Hits, "hit"), status(f)))
}

// Replay prints the corpus cases that do not pass, and counts all.
func (t Terminal) Replay(replay []corpus.Replayed) { t.replay(replay, true) }

// replay prints only the first few cases that changed, unless they are all that was asked for.
func (t Terminal) replay(replay []corpus.Replayed, alone bool) {
	if len(replay) == 0 {
		return
	}
	var counts []string
	for i, status := range []corpus.ReplayStatus{
		corpus.NewlyFailing, corpus.Fixed, corpus.StillFailing, corpus.Passing, corpus.NotJudged, corpus.Damaged,
	} {
		cases := slices.DeleteFunc(slices.Clone(replay), func(each corpus.Replayed) bool { return each.Status != status })
		counts = append(counts, fmt.Sprintf("%d %s", len(cases), status))
		if changed := i < 2 || status == corpus.Damaged; t.Verbose || changed || alone && status != corpus.Passing {
			Terminal{Out: t.Out, Verbose: t.Verbose || alone}.some(len(cases), "case", func(i int) {
				t.print(fmt.Sprintf("%-13s %s: %s\n", status, cases[i].Case, headline(cases[i].Detail)))
			})
		}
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
		t.block(strings.Join(unchecked(s), "\n"))
		t.agreement(s)
		t.rules(s)
	}
	t.print("\n")
}

func (t Terminal) agreement(s *corpus.Stats) {
	if !slices.ContainsFunc(s.Kinds, func(kind string) bool { return s.Facts[kind].Total > 0 }) {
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
	if len(s.Rules) == 0 || !t.Verbose {
		return
	}
	line := fmt.Sprintf("rules reached: %d of %d", s.RulesReached(), len(s.Rules))
	if never := s.RulesNeverReached(); len(never) > 0 {
		line += "; never: " + strings.Join(never, ", ")
	}
	t.block(line)
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		if hits := s.Rules[name]; hits != (rules.Hits{}) {
			t.block(fmt.Sprintf("  %-40s %8d fired %8d declined", name, hits.Fired, hits.Declined))
		}
	}
}
