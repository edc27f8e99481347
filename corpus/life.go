package corpus

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// State is where a bug stands on one release line or labelled build.
type State string

// The states of a bug.
const (
	StateNew          State = "new"
	StateRegressed    State = "regressed"    // stored as fixed on this line, and back
	StateOpen         State = "open"         // stored, and nobody has looked
	StateAcknowledged State = "acknowledged" // stored, with a person's link or note
	StateFixed        State = "fixed"        // its cases ran and passed on this line
	StateOld          State = "old"          // the baseline has it too
)

func (s State) rank() int {
	return slices.Index([]State{StateRegressed, StateNew, StateOpen, StateAcknowledged, StateOld}, s)
}

// Recognise gives a finding its build, and its state from the stored case that explains it, which may be nil.
func (c *Corpus) Recognise(f *Finding, stored *Case, release *llvm.Release) {
	f.LLVM, f.Build, f.Label = release.Version, release.Build(), release.Label
	f.State, f.Known, f.KnownAs, f.Upstream, f.Note, f.RootCause = StateNew, false, "", "", "", ""
	if stored != nil {
		bug := c.BugOf(stored)
		f.KnownAs, f.Upstream, f.Note, f.RootCause = c.Location(bug), bug.Report, bug.Acknowledged, bug.Cause
		f.State = c.stateOnFailure(bug, release)
		f.Known = f.State != StateRegressed
	}
}

// stateOnFailure returns where a bug stands if it shows on the release.
func (c *Corpus) stateOnFailure(bug *Case, release *llvm.Release) State {
	switch cases := c.casesOf(bug); {
	case bug.Kind == Differ:
		return StateAcknowledged // to store a difference is to review it
	case !slices.ContainsFunc(cases, func(each *Case) bool { return each.Expects("", release).IsBug() }) &&
		slices.ContainsFunc(cases, func(each *Case) bool { return each.fixedOn(release) }):
		return StateRegressed
	case bug.Report+bug.Acknowledged == "" || slices.Contains(bug.Reopened, release.Line()) ||
		slices.Contains(bug.Reopened, bug.nearestLine(release)):
		return StateOpen
	}
	return StateAcknowledged
}

// StateOn returns where a stored bug stands on a release, or "" if it never showed there.
func (c *Corpus) StateOn(bug *Case, release *llvm.Release) State {
	state := c.stateOnFailure(bug, release)
	if slices.ContainsFunc(c.casesOf(bug), func(each *Case) bool { return each.Expects("", release).IsBug() }) {
		return state
	} else if state == StateRegressed {
		return StateFixed
	}
	return ""
}

// Bugs returns the first case of each bug.
func (c *Corpus) Bugs() []*Case {
	return slices.DeleteFunc(slices.Clone(c.Cases), func(each *Case) bool {
		return !each.Kind.Verdict().IsBug() || c.BugOf(each) != each
	})
}

func (c *Corpus) casesOf(bug *Case) []*Case {
	cases := []*Case{bug}
	for _, each := range c.Cases {
		if each.Bug != "" && each.Path != bug.Path && c.BugOf(each).Path == bug.Path {
			cases = append(cases, each)
		}
	}
	return cases
}

// OpenBug is a stored bug that waits for a person on one release line.
type OpenBug struct {
	Case  string `json:"case"`
	Line  string `json:"line"`
	Title string `json:"title"`
	Since string `json:"since,omitempty"`
}

// ListOpen tells a run of the open bugs. The built-in corpus has none that its user could acknowledge.
func (c *Corpus) ListOpen(r *Run, release *llvm.Release) {
	r.Corpus, r.Open = c.Dir, nil
	for _, bug := range c.Bugs() {
		if c.Dir != "" && c.StateOn(bug, release) == StateOpen {
			r.Open = append(r.Open, OpenBug{c.Location(bug), release.Line(), bug.Title(), bug.Since})
		}
	}
}

// Title says what the case shows.
func (c *Case) Title() string {
	if len(c.Findings) > 0 {
		return c.Findings[0].Cause
	}
	return c.Cause
}

// Name is the case's path without the extension, by which other cases refer to it.
func (c *Case) Name() string { return strings.TrimSuffix(c.Path, ".ll") }

// BugOf returns the first case of the bug that a case shows.
func (c *Corpus) BugOf(each *Case) *Case {
	if each.Bug == "" {
		return each
	}
	return cmp.Or(c.named(each.Bug), c.named(path.Join(each.Component, each.Bug)), each)
}

func (c *Corpus) named(name string) *Case {
	if at := slices.IndexFunc(c.Cases, func(each *Case) bool { return each.Name() == name }); at >= 0 {
		return c.Cases[at]
	}
	return nil
}

// fixedOn reports whether a failure on the release is a return of the bug. A fix in 22 says nothing of 21, nor does
// a good release from before the bug.
func (c *Case) fixedOn(release *llvm.Release) bool {
	line := c.nearestLine(release)
	if !slices.Contains(c.Good, line) {
		return false
	}
	return line == release.Line() || majorOf(line) <= release.Major &&
		!slices.ContainsFunc(c.Bad, func(bad string) bool { return majorOf(bad) > release.Major })
}

// nearestLine returns the release's own line if the header lists it, or else the nearest older one, or the oldest.
func (c *Case) nearestLine(release *llvm.Release) string {
	nearest := ""
	for _, line := range slices.SortedFunc(slices.Values(slices.Concat(c.Bad, c.Good)), compareLines) {
		if line == release.Line() {
			return line
		}
		if major := majorOf(line); major > 0 && (nearest == "" || major <= release.Major) {
			nearest = line
		}
	}
	return nearest
}

// Majors returns the lines that are major releases.
func Majors(lines []string) (majors []int) {
	for _, line := range lines {
		if major := majorOf(line); major > 0 {
			majors = append(majors, major)
		}
	}
	return majors
}

// majorOf returns 0 for a label.
func majorOf(line string) int {
	major, _ := strconv.Atoi(line)
	return major
}

func compareLines(a, b string) int { return cmp.Or(majorOf(a)-majorOf(b), strings.Compare(a, b)) }

// Expects returns the verdict that a function should have on a release, or agree where any that is no bug will do.
func (c *Case) Expects(function string, release *llvm.Release) verdict.Verdict {
	line := cmp.Or(c.nearestLine(release), release.Line())
	switch {
	case slices.Contains(c.Failing[function], line):
		return verdict.LLVMWrong
	case slices.Contains(c.Bad, line):
		return c.Kind.Verdict()
	case line != release.Line() && c.Kind.Verdict().IsBug() && Majors(c.Bad) == nil &&
		len(c.Good) > 0 && !c.fixedOn(release):
		// It was fixed wherever it was seen, which says nothing of an older line.
		return c.Kind.Verdict()
	}
	return verdict.Agree
}

// Record lists a release's line as bad or as good. A bug that returns needs a person's look again.
func (c *Case) Record(release *llvm.Release, bad bool) {
	if bad && c.fixedOn(release) {
		c.reopen(release.Line())
	}
	c.Bad, c.Good = listing(c.Bad, release.Line(), bad), listing(c.Good, release.Line(), !bad)
}

// RecordProbe says whether a probe shows a bug on a release.
func (c *Case) RecordProbe(function string, release *llvm.Release, bad bool) {
	failing := map[string][]string{}
	maps.Copy(failing, c.Failing)
	if failing[function] = listing(failing[function], release.Line(), bad); len(failing[function]) == 0 {
		delete(failing, function)
	}
	c.Failing = failing
}

// listing returns a sorted copy that has the line or lacks it.
func listing(lines []string, line string, listed bool) []string {
	lines = slices.DeleteFunc(slices.Clone(lines), func(other string) bool { return other == line })
	if listed {
		lines = append(lines, line)
	}
	slices.SortFunc(lines, compareLines)
	return lines
}
