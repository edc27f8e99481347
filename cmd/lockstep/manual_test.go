package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"

	"github.com/lockstep-fuzz/lockstep/internal/cli"
)

// These tests read the manual itself. docs/architecture.md tells a page's author what they ask.

var repository = filepath.Join("..", "..")

type page struct {
	path   string // from the repository's root
	prose  string // all that is outside code blocks
	blocks []block
}

type block struct {
	language string // empty for an indented one
	saveAs   string // the file that the sentence before it names
	text     string
}

var (
	codeBlock = regexp.MustCompile("(?ms)^````(\\w*)\n(.*?)^````\n|^```(\\w*)\n(.*?)^```\n|\n\n((?:    [^\n]*\n+)+)")
	saveAs    = regexp.MustCompile("\\bas\\s`([\\w.-]+)`[^`]*:\\s*$")
	codeSpan  = regexp.MustCompile("`([^`]+)`")
)

func readPage(t *testing.T, path string) page {
	data, err := os.ReadFile(filepath.Join(repository, path))
	require.NoError(t, err)
	p, text := page{path: path}, string(data)
	for at := codeBlock.FindStringSubmatchIndex(text); at != nil; at = codeBlock.FindStringSubmatchIndex(text) {
		part := func(template string) string { return string(codeBlock.ExpandString(nil, template, text, at)) }
		b := block{language: part("$1$3"), text: part("$2$4$5")}
		if name := saveAs.FindStringSubmatch(text[:at[0]]); name != nil {
			b.saveAs = name[1]
		}
		p.prose, p.blocks, text = p.prose+text[:at[0]]+"\n", append(p.blocks, b), text[at[1]:]
	}
	p.prose += text
	return p
}

// filesEndingIn lists the files under a folder of the repository.
func filesEndingIn(t *testing.T, folder, suffix string) (paths []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(repository), folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, suffix) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func manual(t *testing.T) (pages []page) {
	for _, path := range append(filesEndingIn(t, "docs", ".md"), "README.md") {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

// step is a command of a console block, with the output that the page shows for it.
type step struct{ command, shown string }

func (p page) session() (steps []step) {
	for _, b := range p.blocks {
		for line := range strings.Lines(b.text) {
			if command, is := strings.CutPrefix(line, "$ "); b.language == "console" && is {
				steps = append(steps, step{command: strings.TrimSpace(command)})
			} else if b.language == "console" {
				steps[len(steps)-1].shown += line
			}
		}
	}
	return steps
}

var (
	progressLine = regexp.MustCompile(`(?m)^\d+s(/\d+s)?  .*$`)
	anyNumber    = regexp.MustCompile(`\b\d+(\.\d+)*\b`)
	measurement  = regexp.MustCompile(`\.\d+\.\d+\b|\b[\d.]+ (runs|s)\b`)
	campaigning  = regexp.MustCompile(`^lockstep (fuzz|report|corpus)\b`)
)

// comparable drops what depends on the layout, the clock, the patch level of LLVM and the luck of the generators.
func (s step) comparable(output string) (text string) {
	for line := range strings.Lines(progressLine.ReplaceAllString(output, "")) {
		if words := strings.Fields(line); len(words) > 0 {
			text += strings.Join(words, " ") + "\n"
		}
	}
	if campaigning.MatchString(s.command) {
		return anyNumber.ReplaceAllString(text, "N")
	}
	return measurement.ReplaceAllString(text, "N$1")
}

// shows reports whether the page shows this output. Three dots stand for any text, or on their own for any lines.
func (s step) shows(output string) bool {
	pattern := ""
	for line := range strings.Lines(s.comparable(s.shown)) {
		if line == "...\n" {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile("^" + pattern + "$").MatchString(s.comparable(output))
}

func TestWhatAPageShows(t *testing.T) {
	for _, c := range []struct {
		shown, output string
		want          bool
	}{
		{"a  b\n\nc\n", "a b\nc\n\n", true},
		{"a ... d\n...\nz\n", "a b c d\nx\ny\nz\n", true},
		{"22.1.8: 9 runs\n", "22.1.9: 12 runs\n", true},
		{"22.1.8\n", "21.1.8\n", false},
		{"a\n", "a\nb\n", false},
		{"a ...\n", "a b\nc\n", false},
		{"1\n", "0\n", false},
		{"", "a\n", false},
	} {
		assert.Equal(t, c.want, step{shown: c.shown}.shows(c.output), "%q for %q", c.shown, c.output)
	}
}

// TestManualSessions types each page's console blocks into one shell, in an empty folder. To hold an installed copy
// to its own manual, name the program in MANUAL_LOCKSTEP.
func TestManualSessions(t *testing.T) {
	for _, p := range manual(t) {
		steps := p.session()
		if steps == nil {
			continue
		}
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			bash, script := exec.CommandContext(t.Context(), "bash"), ""
			if installed := os.Getenv("MANUAL_LOCKSTEP"); installed != "" {
				bash.Env = append(os.Environ(), "PATH="+filepath.Dir(installed)+":"+os.Getenv("PATH"))
			}
			bash.Dir = t.TempDir()
			for _, b := range p.blocks {
				if b.saveAs != "" {
					require.NoError(t, os.WriteFile(filepath.Join(bash.Dir, b.saveAs), []byte(b.text), 0o644))
				}
			}
			for _, s := range steps {
				script += fmt.Sprintf("{ %s\n} 2>&1; s=$?; printf '\\0%%d\\0' $s; (exit $s)\n", s.command)
			}
			bash.Args = append(bash.Args, "-c", script+"exit 0")
			out, err := bash.Output()
			require.NoError(t, err)
			results := strings.Split(string(out), "\x00")
			for i, s := range steps {
				output, status := results[2*i], results[2*i+1]
				if !s.shows(output) || status != "0" && status != "1" {
					t.Errorf("$ %s\ngives status %s and\n%s\nbut the page shows\n%s", s.command, status, output, s.shown)
				}
			}
		})
	}
}

var commandLine = regexp.MustCompile(`(?m)^\s*(?:\$ )?lockstep (.*?)(?:$|  | \|\| | && | >| -- )`)

// TestManualCommandsParse covers the commands that take too long to run, or name a reader's own files.
func TestManualCommandsParse(t *testing.T) {
	for _, p := range manual(t) {
		var lines string
		for _, b := range p.blocks {
			if b.language != "console" {
				lines += b.text
			}
		}
		for _, found := range commandLine.FindAllStringSubmatch(lines, -1) {
			args, err := shell.Fields(found[1], func(string) string { return "1" })
			require.NoError(t, err, "%s: %s", p.path, found[0])
			var help, problem bytes.Buffer
			cli.Main(append(args, "--help"), nil, &help, &problem)
			assert.Empty(t, problem.String(), "%s: %s", p.path, found[0])
			if args[0] == "corpus" { // an unknown word gets the help of corpus itself
				assert.Contains(t, help.String(), "lockstep corpus "+args[1], p.path)
			}
		}
	}
}

func TestManualListsEveryCommand(t *testing.T) {
	reference := readPage(t, "docs/commands.md").prose
	for _, args := range [][]string{{"--help"}, {"corpus", "--help"}} {
		var help bytes.Buffer
		cli.Main(args, nil, &help, &help)
		_, list, _ := strings.Cut(help.String(), "Available Commands:\n")
		list, _, _ = strings.Cut(list, "\n\n")
		require.NotEmpty(t, list)
		for line := range strings.Lines(list) {
			if name := strings.Fields(line)[0]; name != "help" {
				assert.True(t, regexp.MustCompile("`(corpus )?"+name+"[ `]").MatchString(reference), name)
			}
		}
	}
}

var goComment = regexp.MustCompile(`//.*`)

func bareGo(text string) string {
	return strings.Join(strings.Fields(goComment.ReplaceAllString(text, "")), "")
}

// TestManualGoIsCompiled finds each Go block in the repository's source, where the compiler and the examples check it.
func TestManualGoIsCompiled(t *testing.T) {
	var sources []string
	for _, path := range filesEndingIn(t, ".", ".go") {
		text, err := os.ReadFile(filepath.Join(repository, path))
		require.NoError(t, err)
		sources = append(sources, bareGo(string(text)))
	}
	for _, p := range manual(t) {
		for _, b := range p.blocks {
			quoted := bareGo(b.text)
			if b.language == "go" && !slices.ContainsFunc(sources, func(s string) bool { return strings.Contains(s, quoted) }) {
				t.Errorf("%s: no Go file has\n%s", p.path, b.text)
			}
		}
	}
}

var (
	localLink  = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInLabel = regexp.MustCompile(`[^a-z0-9 _-]`)
	sourcePath = regexp.MustCompile(`^(cmd|internal|reports|fuzz|corpus|oracle|impl|scripts|docs|\.github)/[\w./-]+$`)
)

func (p page) anchors() (anchors []string) {
	for _, found := range heading.FindAllStringSubmatch(p.prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInLabel.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

func TestManualLinksAndPaths(t *testing.T) {
	linked := map[string]bool{"README.md": true}
	for _, p := range append(manual(t), readPage(t, "CHANGELOG.md"), readPage(t, "reports/llvm/README.md")) {
		for _, link := range localLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
			target := p.path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), link[1])
			}
			linked[target] = linked[target] || p.path == "README.md"
			if _, err := os.Stat(filepath.Join(repository, target)); assert.NoError(t, err, p.path) && link[2] != "" {
				assert.Contains(t, readPage(t, target).anchors(), link[2], "%s links to %s", p.path, target)
			}
		}
		for _, span := range codeSpan.FindAllStringSubmatch(p.prose, -1) {
			if sourcePath.MatchString(span[1]) {
				_, err := os.Stat(filepath.Join(repository, span[1]))
				assert.NoError(t, err, p.path)
			}
		}
	}
	for _, p := range manual(t) {
		assert.True(t, linked[p.path], "the README does not list %s", p.path)
	}
}
