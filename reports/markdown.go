package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

// markdown writes a page in which users' text stays text.
type markdown struct{ strings.Builder }

func (m *markdown) paragraph(text string) { m.WriteString(text + "\n\n") }

// table writes a section, unless it has no rows.
func (m *markdown) table(title, columns string, n int, row func(i int) []string) {
	const mostRows = 50 // GitHub drops a summary past a megabyte
	if n == 0 {
		return
	}
	fmt.Fprintf(m, "## %s (%d)\n\n| %s |\n|%s\n", title, n, columns, strings.Repeat("---|", 1+strings.Count(columns, "|")))
	for i := range min(n, mostRows) {
		for _, cell := range row(i) {
			m.WriteString("| " + escapeMarkdown(cell) + " ")
		}
		m.WriteString("|\n")
	}
	if m.WriteString("\n"); n > mostRows {
		m.paragraph(fmt.Sprintf("report.html has %d more.", n-mostRows))
	}
}

func (m *markdown) replayed(title string, list []corpus.Replayed) {
	m.table(title, "Case | LLVM | Now", len(list), func(i int) []string {
		return []string{list[i].Case, strings.TrimSpace(list[i].LLVM + " " + list[i].Label), headline(list[i].Detail)}
	})
}

// Markdown renders a short page, such as a CI job's summary: what is new, open and fixed. The rest is counted.
func Markdown(r *corpus.Run) string {
	const mostShown, mostLines = 5, 60
	var m markdown
	d := digestOf(r)
	m.paragraph("# lockstep: " + d.Headline())
	m.paragraph(escapeMarkdown(strings.TrimPrefix(d.Date()+": "+d.Against()+". "+d.Extent()+".", ": ")))
	for _, warning := range slices.Concat(d.Trouble, d.Warnings) {
		m.paragraph("> **Warning:** " + escapeMarkdown(warning))
	}
	m.table("New", "State | Component | Verdict | Cause | Hits | LLVM", len(d.New), func(i int) []string {
		f := d.New[i]
		return []string{
			status(f), f.Component, string(f.Verdict), f.Title(), fmt.Sprint(f.Hits), strings.Join(f.Releases(), ", "),
		}
	})
	for _, f := range d.New[:min(mostShown, len(d.New))] {
		m.paragraph("### " + escapeMarkdown(f.ID))
		m.paragraph(fenced("text", strings.TrimSpace(firstLines(f.Detail, 4)+"\n"+f.Witness)) + "\n" +
			fenced("llvm", firstLines(f.Stored.Body, mostLines)))
	}
	m.replayed("Newly failing or damaged in the corpus", d.Broken)
	m.table("Open", "Case | Cause | LLVM | Age", len(d.Waiting), func(i int) []string {
		return []string{d.Waiting[i].Case, d.Waiting[i].Title, d.Waiting[i].Lines, d.Waiting[i].Age}
	})
	if len(d.Waiting) > 0 {
		m.paragraph("A bug stays here until `lockstep corpus acknowledge CASE` gives it a `--link` or a `--note`.")
	}
	m.replayed("Fixed", d.Fixed)
	m.table("Fixed by the patch", "Component | Verdict | Cause | Hits", len(r.FixedByPatch), func(i int) []string {
		fix := r.FixedByPatch[i]
		return []string{fix.Component, string(fix.Verdict), fix.Cause, fmt.Sprint(fix.Hits)}
	})
	if rest := d.rest(); rest != "" {
		m.paragraph("Also in report.html: " + rest + ".")
	}
	names := slices.Sorted(maps.Keys(r.Components))
	m.table("Components", "Component | Verdicts | Executed | Agreement | Commonest gap", len(names), func(i int) []string {
		s := r.Components[names[i]]
		return []string{names[i], s.VerdictCounts(), percent(s.Executed, s.Cases), agreement(s), append(unchecked(s), "")[0]}
	})
	if seeds := seedTable(r.Seeds, false); seeds != "" {
		m.paragraph(fenced("text", seeds))
	}
	return m.String()
}
