// Package repro makes a finding stand without lockstep, and tries how much it matters.
//
// Files starts no process, so a campaign can afford it for every finding. Assess runs LLVM. docs/reducing.md
// describes both.
package repro

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// subject is a finding, with its case as IR.
type subject struct {
	*corpus.Finding
	release *llvm.Release // stands for a dialect, and has no tools
	module  *ir.Module
	source  *ir.Func // nil for a crash of a whole module
}

// Files returns repro.sh, test.ll and, where the pipeline emits IR, pair.ll. For the draft, it also sets the finding's
// Method and the text of its Evidence. A finding that does not blame LLVM has no such files.
func Files(f *corpus.Finding) map[string]string {
	files := map[string]string{}
	if !f.Verdict.BlamesLLVM() || f.CommandOn == nil {
		return files
	}
	version, _, _ := strings.Cut(f.LLVM, ".")
	major, _ := strconv.Atoi(version)
	s := &subject{Finding: f, release: &llvm.Release{Major: cmp.Or(major, llvm.Modelled), Version: f.LLVM}}
	var err error
	if s.module, err = s.release.Read([]byte(f.Stored.Body)); err != nil {
		return files
	}
	s.source = s.module.Func(f.Stored.Function)
	if defined := s.module.Definitions(); s.source == nil && len(defined) > 0 {
		s.source = defined[0]
	}
	if f.Evidence.Output != nil {
		f.Evidence.Text, files["pair.ll"] = marked(f.Evidence, f.Kind == verdict.NewPoison), s.pair()
	}
	files["repro.sh"], files["test.ll"] = s.script(), s.litTest()
	return files
}

// command returns the failing command as the finding's own release takes it.
func (s *subject) command() llvm.Command { return s.CommandOn(s.release.Major) }

func (s *subject) litTest() string {
	cmd, updater, errors := s.release.Standalone(s.command(), s.module), "update_test_checks.py", ""
	switch {
	case cmd.Tool == "llc":
		cmd, updater = cmd.Without("filetype"), "update_llc_test_checks.py"
	case s.Kind == verdict.FalseClaim || cmd.Values("disable-output") != nil:
		cmd = cmd.Without("S", "disable-output").With("-disable-output")
		updater, errors = "update_analyze_test_checks.py", " 2>&1"
	}
	run := oneLine(strings.ReplaceAll(cmd.String(), "%", "%%"))
	return fmt.Sprintf("; RUN: %s < %%s%s | FileCheck %%s\n; With the fix built, llvm/utils/%s writes the checks.\n\n%s",
		run, errors, updater, s.Stored.Body)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// pair returns the function and LLVM's output as @src and @tgt, which share all other symbols.
func (s *subject) pair() string {
	m, output := ir.Extract(s.source), ir.Extract(s.Evidence.Output)
	m.Layout = output.Layout // opt may have supplied one
	const twin = "\x00"
	for _, g := range slices.Collect(output.Symbols()) {
		if g.Func != output.Funcs[0] && m.Lookup(g.Name) != nil {
			g.Rename(twin + g.Name)
		}
	}
	m.Funcs[0].Rename("src")
	m.Import(output.Funcs[0], "tgt")
	for _, g := range slices.Collect(m.Symbols()) {
		if name, shared := strings.CutPrefix(g.Name, twin); shared {
			g.Erase()
			g.Name = name // its users print it by name
		}
	}
	return m.String()
}

// marked prints LLVM's wrong output, with a mark on each instruction that leads to new poison or carries it on.
func marked(e verdict.Evidence, poison bool) string {
	text := ir.Extract(e.Output).String()
	if !poison {
		return text
	}
	names, causes, shown := ir.NamesOf(e.Output), reach(cmp.Or(e.Origin, e.At), operands), reach(e.At, operands)
	carriers, lines := reach(e.Origin, users), map[string]bool{}
	for v := range e.Output.Instrs() {
		if causes[v] || carriers[v] && shown[v] {
			lines[withoutAttributes(names.Instr(v))] = true
		}
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if lines[withoutAttributes(line)] {
			line = strings.TrimSuffix(line, "\n") + " ; <--\n"
		}
		out.WriteString(line)
	}
	return out.String()
}

// withoutAttributes cuts a call short, since a module has a number where a single instruction spells them out.
func withoutAttributes(line string) string {
	line, _, _ = strings.Cut(strings.TrimSpace(line), ")")
	return line
}

func operands(v *ir.Value) []*ir.Value { return v.Args }

func users(v *ir.Value) (all []*ir.Value) {
	for _, use := range v.Uses() {
		all = append(all, use.User)
	}
	return all
}

// reach returns an instruction and all that steps lead to from it.
func reach(from *ir.Value, step func(*ir.Value) []*ir.Value) map[*ir.Value]bool {
	seen := map[*ir.Value]bool{}
	for work := []*ir.Value{from}; len(work) > 0; work = work[1:] {
		if v := work[0]; v != nil && v.IsInstr() && !seen[v] {
			seen[v], work = true, append(work, step(v)...)
		}
	}
	return seen
}
