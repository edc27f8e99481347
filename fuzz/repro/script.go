package repro

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

//go:embed *.tmpl
var templateFiles embed.FS

// templates are read on demand, since the build for go-fuzz has no embedded files.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"quote": llvm.Quote, "words": words, "here": hereDocument, "line": oneLine, "name": ir.QuoteName,
	}).ParseFS(templateFiles, "*.tmpl"))
})

func fill[T script | driver](name string, data *T) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic("repro: a built-in template must run: " + err.Error())
	}
	return out.String()
}

func words(args []string) string { return llvm.Command{Tool: args[0], Args: args[1:]}.String() }

// hereDocument hands text to a command's standard input, so that nothing in it is expanded or can end it.
func hereDocument(text string) string {
	end := "END"
	for strings.Contains(text, end) {
		end += "_"
	}
	return fmt.Sprintf("<<'%s'\n%s\n%[1]s", end, strings.TrimRight(text, "\n"))
}

// script is what repro.sh.tmpl needs.
type script struct {
	*corpus.Finding
	Major     int
	Tool      string
	Function  string
	Spellings []spelling
	Hangs     bool
	Noise     string
	Driver    *driver
	Process   *process
	NoRun     string // why a wrong value is not shown by running
}

// spelling is the case and its command for some releases.
type spelling struct{ Releases, Args, Case string }

func (s *subject) script() string {
	sc := &script{Finding: s.Finding, Major: s.release.Major, Tool: s.command().Tool, Noise: noise.String(),
		Spellings: s.spellings(), Hangs: hangs(&s.Outcome)}
	if s.source != nil {
		sc.Function = ir.QuoteName(s.source.Name)
	}
	switch {
	case s.Kind != verdict.WrongValue || s.Judge == "mir" || s.Input == nil:
	case s.Input.IsProcess():
		sc.Process = s.process()
	default:
		sc.Driver, sc.NoRun = s.driver()
	}
	s.Method = strings.TrimSpace(fill("method", sc))
	return fill("repro.sh.tmpl", sc)
}

// spellings serves every release, so that the script can bisect. A large case serves only those that it names.
func (s *subject) spellings() (all []spelling) {
	const largest = 16 << 10
	named := append(corpus.Majors(slices.Concat(s.Stored.Bad, s.Stored.Good)), s.release.Major)
	for major := max(llvm.Modelled, s.release.Major); major >= llvm.Oldest; major-- {
		if len(s.Stored.Body) > largest && !slices.Contains(named, major) {
			continue
		}
		release, cmd := &llvm.Release{Major: major}, s.CommandOn(major)
		text, err := release.Write(s.module)
		if err != nil {
			continue
		}
		if s.Verdict != verdict.LLVMCrash {
			cmd = cmd.Without("filetype")
		}
		if s.Judge == "mir" {
			cmd = cmd.With("-stop-after=finalize-isel")
		}
		next := spelling{fmt.Sprint(major), strings.TrimPrefix(cmd.String(), cmd.Tool), text}
		if last := len(all) - 1; last >= 0 && all[last].Args == next.Args && all[last].Case == text {
			all[last].Releases += " | " + next.Releases
		} else {
			all = append(all, next)
		}
	}
	return all
}
