package reports

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.js
	script string
)

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"status": status, "percent": percent, "plural": plural, "sideBySide": sideBySide, "link": link,
	"unchecked": unchecked, "agreement": agreement,
	"pass":  func(f *corpus.Finding) string { return guiltyPass(&f.Outcome) },
	"group": func(title string, open bool, findings []*corpus.Finding) group { return group{title, open, findings} },
}).Parse(pageSource))

type pageData struct {
	digest
	Plots   []plot
	Filters map[string][]string // the values that findings have, by field
	// The page's policy lets no script run but its own, which it knows by the hash.
	Script     template.JS
	ScriptHash string
}

type group struct {
	Title    string
	Open     bool
	Findings []*corpus.Finding
}

// HTML renders the run as one page that needs no other file and no network. Only its filter needs a script.
func HTML(r *corpus.Run) string {
	d, hash := digestOf(r), sha256.Sum256([]byte(script))
	filters := map[string][]string{}
	for _, f := range r.Findings {
		for field, value := range map[string]string{
			"state": string(f.State), "component": f.Component, "verdict": string(f.Verdict),
		} {
			if !slices.Contains(filters[field], value) {
				filters[field] = append(filters[field], value)
			}
		}
	}
	var out strings.Builder
	data := pageData{d, d.plots(), filters, template.JS(script), base64.StdEncoding.EncodeToString(hash[:])}
	if err := page.Execute(&out, data); err != nil {
		panic("reports: the page's template must fit its data: " + err.Error())
	}
	return out.String()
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
