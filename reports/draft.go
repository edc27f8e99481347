package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

// Draft returns a bug report in Markdown, for a person to check and file.
func Draft(f *corpus.Finding) string {
	var out strings.Builder
	block := func(lead, language, text string) {
		if text != "" {
			fmt.Fprintf(&out, "\n%s\n\n%s", lead, fenced(language, text))
		}
	}
	out.WriteString("# Draft bug report\n")
	block("## Title", "text", title(f)) // fenced, to be pasted as it is
	out.WriteString("\n## What goes wrong\n\n")
	if prose := f.Stored.Cause; prose != "" && prose != headline(f.Detail) {
		out.WriteString(escapeMarkdown(prose) + "\n\n")
	}
	out.WriteString(fenced("text", f.Detail) + "\n")
	for _, fact := range draftFacts(f) {
		if fact[1] != "" {
			fmt.Fprintf(&out, "- %s: %s\n", fact[0], escapeMarkdown(fact[1]))
		}
	}
	block("## Test case", "llvm", f.Stored.Body)
	block("## To reproduce", "sh", "# with the IR above saved as "+corpus.CaseFile+"\n"+f.Reproduce)
	if f.Verdict == verdict.LLVMCrash {
		log := strings.TrimSpace(firstLines(f.Log, 24))
		block("The IR is valid, but the command ends with:", "text", cmp.Or(log, f.Detail))
	} else {
		language := "text"
		if f.Evidence.Output != nil {
			language = "llvm"
		}
		block("The wrong output:", language, f.Evidence.Text)
		block("## Witness", "text", f.Witness)
		block("Expected:", "text", f.Expected)
		block("Actual:", "text", f.Actual)
	}
	if f.Method != "" {
		fmt.Fprintf(&out, "\n## The script\n\n`repro.sh [LLVM_BIN]` exits with 1 if a build has the bug, 0 if not and "+
			"125 if it cannot tell, so it suits `git bisect run`. %s\n", f.Method)
	}
	out.WriteString("\nDrafted by lockstep, which files nothing. Check it, and search for duplicates, before you do.\n")
	return out.String()
}

// title tags the cause with the guilty pass and, where a back end has the bug, its architecture.
func title(f *corpus.Finding) string {
	what := map[string]string{
		verdict.WrongValue: "Miscompile", verdict.NewPoison: "Poison introduced", verdict.FalseClaim: "False claim",
		"hang": "Hang", "out-of-memory": "Out of memory", "broken-output": "Broken output",
	}[f.Kind]
	pass, tags := cmp.Or(f.Pass, f.Stored.Pass), ""
	if strings.Contains(pass, ", or ") { // no one pass could be named
		pass = "codegen"
	}
	if arch, _, _ := strings.Cut(f.Target, "-"); arch != "" && (pass == "" || strings.HasPrefix(f.Stored.Run, "llc")) {
		tags = "[" + arch + "]"
	}
	if pass != "" {
		tags += "[" + pass + "]"
	}
	return strings.TrimSpace(tags + " " + cmp.Or(what, "Crash") + ": " + strings.TrimSuffix(f.Cause, " in "+pass))
}

func draftFacts(f *corpus.Finding) [][2]string {
	since := "not looked for; lockstep bisect does that"
	switch first, regression := f.Stored.FirstBad(); {
	case regression:
		since = fmt.Sprint(first, ", so this is a regression")
	case len(f.Stored.Bad)+len(f.Stored.Good) > 1 && first > 0:
		since = fmt.Sprint(first, ", the oldest that could be judged")
	}
	return [][2]string{
		{"First bad release", since},
		{"Fails on", corpus.Releases(f.Stored.Bad)},
		{"Works on", corpus.Releases(f.Stored.Good)},
		{"Seen with", strings.TrimSuffix("LLVM "+f.LLVM+" for "+f.Target, " for ")},
		{"Pass", f.Pass},
		{"Step", f.Step},
		{"Impact", impact(f)},
		{"Also checked", f.Stored.Confirmed},
		{"Upstream report", f.Stored.Report},
	}
}

func impact(f *corpus.Finding) string {
	return strings.TrimSuffix(f.Impact.Words()+": "+f.DefaultCommand, ": ")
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
