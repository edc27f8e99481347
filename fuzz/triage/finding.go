package triage

import (
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Case returns the hit as a stored case, with a header from its result on a release.
func (h *Hit) Case(release *llvm.Release) *corpus.Case {
	r, cmd := h.Result, h.Result.Command
	if cmd.Tool == "" {
		cmd = h.Pipelines[0].On(h.Config, release.Major)
	}
	c := h.Header(release.Standalone(cmd, h.Module))
	c.Kind, c.Witness, c.Pass = corpus.KindOf(r.Verdict), r.Witness, r.Pass
	if !r.Verdict.IsMismatch() {
		c.Good, c.Covers = []string{release.Line()}, corpus.Points(&r.Rules)
		return c
	}
	id := corpus.IdentityOf(&r.Result, true)
	if r.Pass != "" && r.Pass != LateStage && !strings.HasSuffix(id.Cause, " in "+r.Pass) {
		id.Cause += " in " + r.Pass
	}
	c.Bad, c.Findings = []string{release.Line()}, []corpus.Identity{id}
	c.Cause, _, _ = strings.Cut(r.Detail, "\n")
	if r.Expected != "" && len(r.Expected+r.Actual) < 200 {
		c.Witness += corpus.AfterInput + r.Expected + "; got " + r.Actual
	}
	if text, err := release.Write(h.Module); err == nil && release.Major < llvm.Modelled {
		c.Body = text // so that the command works on the file as it stands
	}
	return c
}

// Finding returns the hit as a finding that is not yet stored.
func (h *Hit) Finding(release *llvm.Release, reduced bool) *corpus.Finding {
	r, stored := h.Result, h.Case(release)
	cmd := release.Standalone(r.Command, h.Module)
	if path, err := release.Tool(cmd.Tool); err == nil {
		cmd.Tool = shortestName(path, cmd.Tool+"-"+strconv.Itoa(release.Major))
	}
	f := &corpus.Finding{
		ID: stored.Findings[0].String(), Component: r.Component, Outcome: r.Outcome, Hits: 1, Reduced: reduced,
		Size: h.Size(), Target: r.Target, LLVM: r.LLVM, Reproduce: cmd.String() + " < " + corpus.CaseFile,
		Stored: stored, Diff: verdict.Diff(r.LLVMAnswer, r.GoAnswer),
	}
	f.Cause = stored.Findings[0].Cause
	pipeline, cfg := h.Pipelines[0], h.Config
	f.CommandOn = func(major int) llvm.Command { return pipeline.On(cfg, major) }
	return f
}

// shortestName returns name if PATH leads from it to the program at path, and else the path.
func shortestName(path, name string) string {
	found, err := exec.LookPath(name)
	if err != nil {
		return path
	}
	a, errA := os.Stat(found)
	b, errB := os.Stat(path)
	if errA == nil && errB == nil && os.SameFile(a, b) {
		return name
	}
	return path
}
