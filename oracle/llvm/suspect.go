package llvm

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// suspect returns the place of the function that LLVM was working on, or -1.
func suspect(funcs []*ir.Func, out Output) int {
	name := out.Failure.Function
	if name == "" {
		// Analysis printers and the verifier name their function even where the stack dump does not.
		const marker = "function "
		if at := bytes.LastIndex(out.Stderr, []byte(marker)); at >= 0 {
			name = firstLine(string(out.Stderr[at+len(marker):]))
			name = string(bytes.Trim([]byte(name), `'"@:`))
		}
	}
	return slices.IndexFunc(funcs, func(f *ir.Func) bool { return f.Name == name })
}

// quotedLine returns the first line of a text that the verifier quotes in its log, or 0.
func quotedLine(text, log string) int {
	for line := range strings.Lines(log) {
		if at := strings.Index(text, line); at >= 0 && strings.HasPrefix(line, "  ") {
			return 1 + strings.Count(text[:at], "\n")
		}
	}
	return 0
}

// functionAtLine names the function whose text holds a line, or returns "".
func functionAtLine(funcs []*ir.Func, text string, line int) string {
	var header []byte
	for each := range bytes.Lines([]byte(text)) {
		if bytes.HasPrefix(each, []byte("define ")) {
			header = each
		}
		if line--; line == 0 {
			break
		}
	}
	for _, f := range funcs {
		if bytes.Contains(header, []byte("@"+ir.QuoteName(f.Name)+"(")) {
			return f.Name
		}
	}
	return ""
}

// VerifierPass is the Pass of a failure in which opt's verifier dies.
const VerifierPass = "verify"

// narration returns the options that make opt say where it is, for a failure that did not. Before LLVM 19 the new
// pass manager's stack dump names no function, and its verifier runs on the whole module in every release.
func narration(cmd Command, f *Failure) []string {
	has := func(option string) bool {
		return slices.ContainsFunc(cmd.Args, func(arg string) bool {
			return strings.HasPrefix(arg, "-") && strings.HasPrefix(strings.TrimLeft(arg, "-"), option)
		})
	}
	switch {
	case f == nil || f.Function != "" || !f.IsFault() || cmd.Tool != "opt" || !has("passes") && !has("O"):
	case has("debug-pass-manager") || has("verify-each"): // an option may be given only once
	case f.Kind == BrokenOutput || f.Kind == Crash && (f.Pass == VerifierPass || f.Pass == ""):
		return []string{"-debug-pass-manager", "-verify-each"}
	default:
		return []string{"-debug-pass-manager"}
	}
	return nil
}

var narratedPass = regexp.MustCompile(`(?m)^Running pass: .* on (\S+)(?: \(\d+ instructions?\))?$`)

// lastNarrated names the function that the last pass ran on. It is a hint: some releases name a loop the same way.
func lastNarrated(log []byte) string {
	passes := narratedPass.FindAllSubmatch(log[max(0, len(log)-keptLog):], -1)
	if len(passes) == 0 || bytes.HasPrefix(passes[len(passes)-1][1], []byte("[")) {
		return ""
	}
	return string(passes[len(passes)-1][1])
}

// readNarration names the function of a failure that narration brought forward, and gives it the signature that it
// has without: the verifier then runs as a pass of its own.
func (f *Failure) readNarration(log []byte, sought *Failure) {
	f.Function = cmp.Or(f.Function, lastNarrated(log))
	if rest, ok := strings.CutSuffix(f.Signature, " in "+f.Pass); ok && sought.Pass == VerifierPass {
		f.Signature, f.Pass = rest+" in "+VerifierPass, VerifierPass
	}
}
