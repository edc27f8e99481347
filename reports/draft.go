package reports

import (
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

// Draft returns a bug report in Markdown, for a person to check and file.
func Draft(f *corpus.Finding) string {
	var out strings.Builder
	section := func(title, language, text string) {
		if text != "" {
			fmt.Fprintf(&out, "\n## %s\n\n%s", title, fenced(language, text))
		}
	}
	what := map[string]string{
		verdict.WrongValue: "Wrong code", verdict.NewPoison: "Poison introduced", verdict.FalseClaim: "False claim",
		"hang": "Hang", "out-of-memory": "Out of memory", "broken-output": "Broken output",
	}[f.Kind]
	if what == "" {
		what = "Crash"
	}
	tag, _, _ := strings.Cut(f.Target, "-")
	if f.Kind == verdict.FalseClaim || tag == "" {
		tag = f.Component
	}
	out.WriteString("# Draft bug report\n")
	section("Title", "text", fmt.Sprintf("[%s] %s: %s", tag, what, f.Cause)) // fenced, to be pasted as it is
	out.WriteString("\n## What goes wrong\n\n")
	if prose := f.Stored.Cause; prose != "" && prose != headline(f.Detail) {
		out.WriteString(escapeMarkdown(prose) + "\n\n")
	}
	out.WriteString(fenced("text", f.Detail))
	section("Reduced IR", "llvm", f.Stored.Body)
	section("To reproduce", "sh", "# with the IR above saved as "+corpus.CaseFile+"\n"+f.Reproduce)
	section("Witness", "text", f.Witness)
	expected, actual := f.Expected, f.Actual
	if f.Verdict == verdict.LLVMCrash {
		expected, actual = "The command finishes: the IR is valid.", strings.TrimSpace(firstLines(f.Log, 24))
		if actual == "" {
			actual = f.Detail
		}
	}
	section("Expected", "text", expected)
	section("Actual", "text", actual)

	fmt.Fprintf(&out, "\n## Releases\n\n- Seen with LLVM %s, target `%s`.\n", escapeMarkdown(f.LLVM),
		strings.ReplaceAll(f.Target, "`", ""))
	for _, line := range [][2]string{
		{"Fails on", corpus.Releases(f.Stored.Bad)}, {"Works on", corpus.Releases(f.Stored.Good)},
		{"Confirmed", f.Stored.Confirmed}, {"Upstream report", f.Stored.Report},
	} {
		if line[1] != "" {
			fmt.Fprintf(&out, "- %s: %s\n", line[0], escapeMarkdown(line[1]))
		}
	}
	out.WriteString("\nDrafted by lockstep, which files nothing. Check it, and search for duplicates, before you do.\n")
	return out.String()
}

// fenced puts text in a code block that nothing in the text can close.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence + "\n"
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "&#64;", "\n", " ", "\r", " ",
)

func escapeMarkdown(text string) string { return markdownEscaper.Replace(text) }

func headline(text string) string { return strings.TrimSpace(firstLines(text, 1)) }

func firstLines(text string, n int) string {
	lines := strings.SplitAfterN(text, "\n", n+1)
	return strings.Join(lines[:min(n, len(lines))], "")
}
