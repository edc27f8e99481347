package reports

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"status": status, "percent": percent, "plural": plural, "sideBySide": sideBySide,
}).Parse(pageSource))

type pageData struct {
	*corpus.Run
	Digest digest
	Plots  []plot
}

// HTML renders the run as one page that needs no other file, no script and no network.
func HTML(r *corpus.Run) string {
	var out strings.Builder
	err := page.Execute(&out, pageData{r, digestOf(r), []plot{
		plotOf(r, "Bugs found", func(s corpus.Sample) int { return s.Bugs }),
		plotOf(r, "Rules reached", func(s corpus.Sample) int { return s.Rules }),
		plotOf(r, "Cases", func(s corpus.Sample) int { return s.Cases }),
	}})
	if err != nil {
		panic("reports: the page's template must fit its data: " + err.Error())
	}
	return out.String()
}

// plot is a step line in a box of 300 by 100.
type plot struct {
	Title, Points string
	Top           int
}

func plotOf(r *corpus.Run, title string, value func(corpus.Sample) int) plot {
	p := plot{Title: title, Points: "0,100"}
	for _, s := range r.Timeline {
		p.Top = max(p.Top, value(s))
	}
	y := 100.0
	for _, s := range r.Timeline {
		x, next := 300*s.Seconds/max(r.Seconds, 0.001), 100-100*float64(value(s))/float64(max(p.Top, 1))
		p.Points += fmt.Sprintf(" %.1f,%.1f %.1f,%.1f", x, y, x, next)
		y = next
	}
	return p
}

type diffRow struct {
	LLVM, Go string
	Changed  bool
}

// sideBySide pairs each run of LLVM's lines in a Diff with the run of Go's that follows it.
func sideBySide(diff string) (rows []diffRow) {
	unpaired := 0
	for line := range strings.Lines(strings.TrimPrefix(diff, verdict.DiffHeader)) {
		text := strings.TrimSuffix(line[1:], "\n")
		switch {
		case line[0] == '-':
			rows, unpaired = append(rows, diffRow{LLVM: text, Changed: true}), unpaired+1
		case line[0] == '+' && unpaired > 0:
			rows[len(rows)-unpaired].Go = text
			unpaired--
		case line[0] == '+':
			rows = append(rows, diffRow{Go: text, Changed: true})
		default:
			rows, unpaired = append(rows, diffRow{LLVM: text, Go: text}), 0
		}
	}
	return rows
}
