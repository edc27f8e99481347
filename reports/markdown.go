package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

// digest sorts a run into what a reader wants to know first.
type digest struct {
	New, Known, Differences []*corpus.Finding
	Broken, Fixed           []corpus.Replayed
	NewDifferences          int
}

func digestOf(r *corpus.Run) (d digest) {
	for _, f := range r.Findings {
		switch {
		case !f.Verdict.IsBug():
			if d.Differences = append(d.Differences, f); !f.Known {
				d.NewDifferences++
			}
		case f.Known:
			d.Known = append(d.Known, f)
		default:
			d.New = append(d.New, f)
		}
	}
	for _, each := range r.Replay {
		switch each.Status {
		case corpus.NewlyFailing, corpus.Damaged:
			d.Broken = append(d.Broken, each)
		case corpus.Fixed:
			d.Fixed = append(d.Fixed, each)
		}
	}
	return d
}

// Headline is the run in a few words.
func (d digest) Headline() string {
	if len(d.New)+len(d.Broken) == 0 {
		return "nothing new"
	}
	text := plural(len(d.New), "new bug")
	if len(d.Broken) > 0 {
		text += ", " + plural(len(d.Broken), "corpus case") + " broken"
	}
	return text
}

// Markdown renders a short page, such as a CI job's summary: what is new, known and fixed, and what the corpus gains.
func Markdown(r *corpus.Run) string {
	const mostShown, mostLines = 30, 60 // GitHub drops a summary past a megabyte
	var out strings.Builder
	put := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	d := digestOf(r)
	put("# lockstep: %s\n", d.Headline())
	put("%s against LLVM %s, seed %d.\n", plural(r.Cases, "case"), escapeMarkdown(r.LLVM), r.Seed)
	for _, warning := range r.Warnings {
		put("> **Warning:** %s\n", escapeMarkdown(warning))
	}

	table := func(title string, findings []*corpus.Finding) {
		if put("## %s (%d)\n", title, len(findings)); len(findings) == 0 {
			return
		}
		put("| Component | Verdict | Cause | Hits | LLVM |\n|---|---|---|--:|---|")
		for _, f := range findings {
			put("| %s | %s | %s | %d | %s |", escapeMarkdown(f.Component), escapeMarkdown(string(f.Verdict)),
				escapeMarkdown(f.Title()), f.Hits, escapeMarkdown(strings.Join(f.Releases(), ", ")))
		}
		put("")
	}
	list := func(title string, replayed []corpus.Replayed) {
		put("## %s (%d)\n", title, len(replayed))
		for _, each := range replayed {
			put("- %s\n", escapeMarkdown(each.Case+" on LLVM "+each.LLVM+": "+headline(each.Detail)))
		}
	}
	table("New", d.New)
	for _, f := range d.New[:min(mostShown, len(d.New))] {
		put("### %s\n", escapeMarkdown(f.ID))
		put("%s", fenced("text", strings.TrimSpace(firstLines(f.Detail, 4)+"\n"+f.Witness)))
		put("%s", fenced("llvm", firstLines(f.Stored.Body, mostLines)))
	}
	if len(d.Broken) > 0 {
		list("Newly failing or damaged in the corpus", d.Broken)
	}
	table("Known", d.Known)
	if len(r.Replay) > 0 {
		list("Fixed", d.Fixed)
	}
	put("## For the corpus\n")
	put("%s, and %s that reach something new. %s wait for review.\n", plural(len(d.New), "new bug"),
		plural(len(r.Kept), "case"), plural(d.NewDifferences, "new difference"))

	put("## Components\n\n| Component | Verdicts | Executed | Agreement | Rules reached |\n|---|---|--:|---|--:|")
	for _, name := range slices.Sorted(maps.Keys(r.Components)) {
		s := r.Components[name]
		var agreement []string
		for _, kind := range s.Kinds {
			agreement = append(agreement, kind+" "+percent(s.Facts[kind].Agreed, s.Facts[kind].Total))
		}
		put("| %s | %s | %s | %s | %d of %d |", escapeMarkdown(name), s.VerdictCounts(), percent(s.Executed, s.Cases),
			escapeMarkdown(strings.Join(agreement, ", ")), s.RulesReached(), len(s.Rules))
	}
	return out.String()
}
