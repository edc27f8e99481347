package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// FindBug returns the first case of the bug that a person names by a case's path or name, or by a finding's id.
func (c *Corpus) FindBug(name string) (*Case, error) {
	name = strings.TrimSuffix(filepath.ToSlash(filepath.Clean(name)), ".ll")
	var found []*Case
	for _, each := range c.Cases {
		matches := strings.HasSuffix("/"+name, "/"+each.Name()) || strings.HasSuffix(each.Name(), "/"+name) ||
			len(each.Findings) > 0 && each.Findings[0].String() == filepath.Base(name)
		if matches && each.Kind.Verdict().IsBug() && !slices.Contains(found, c.BugOf(each)) {
			found = append(found, c.BugOf(each))
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("the corpus has no bug %s; corpus list names them all, and corpus add stores one", name)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s may be %s or %s; give the whole name", name, found[0].Name(), found[1].Name())
}

// Acknowledge records that a person has looked at a bug, with a link, a note or both.
func (c *Corpus) Acknowledge(bug *Case, link, note string) error {
	bug.Report, bug.Acknowledged, bug.Reopened = cmp.Or(link, bug.Report), cmp.Or(note, bug.Acknowledged), nil
	return c.Rewrite(bug)
}

// Reopen puts a bug back on the morning's page, for one release or, if that is nil, wherever it fails.
func (c *Corpus) Reopen(bug *Case, release *llvm.Release) error {
	var lines []string
	for _, each := range c.casesOf(bug) {
		if release == nil {
			lines = append(lines, each.Bad...)
		} else if each.Expects("", release).IsBug() {
			lines = append(lines, release.Line())
		}
	}
	if lines == nil {
		return fmt.Errorf("%s is not listed as failing there; corpus run --update records that", bug.Name())
	}
	for _, line := range lines {
		bug.reopen(line)
	}
	return c.Rewrite(bug)
}

func (c *Case) reopen(line string) { c.Reopened, c.Since = listing(c.Reopened, line, true), today() }

// Join makes every case of the duplicate a further case of the bug, which takes over a link or note that it lacks.
func (c *Corpus) Join(bug, duplicate *Case) error {
	if bug == duplicate {
		return fmt.Errorf("both are the bug %s already", bug.Name())
	}
	bug.Report, bug.Acknowledged = cmp.Or(bug.Report, duplicate.Report), cmp.Or(bug.Acknowledged, duplicate.Acknowledged)
	bug.Since = min(cmp.Or(bug.Since, duplicate.Since), cmp.Or(duplicate.Since, bug.Since))
	for _, each := range c.casesOf(duplicate) {
		each.Bug = bug.Name()
		if err := c.Rewrite(each); err != nil {
			return err
		}
	}
	return c.Rewrite(bug)
}

// Transition is a bug's new state on one release line.
type Transition struct {
	Bug   *Case
	Line  string
	State State
}

// Record writes into the headers what a run proved, on builds that this machine need not have: the bugs whose cases
// passed, and those that came back.
func (c *Corpus) Record(r *Run) (changes []Transition, err error) {
	record := func(stored *Case, release *llvm.Release, bad bool) error {
		bug := c.BugOf(stored)
		before := c.StateOn(bug, release)
		stored.Record(release, bad)
		if bad && before != StateOpen && before != StateAcknowledged {
			bug.reopen(release.Line())
		}
		if after := c.StateOn(bug, release); after != before {
			changes = append(changes, Transition{bug, release.Line(), after})
		}
		return cmp.Or(c.Rewrite(stored), c.Rewrite(bug))
	}
	for _, each := range r.Replay {
		stored, release := c.at(each.Case), Build{LLVM: each.LLVM, Label: each.Label}.release()
		back := stored != nil && each.Status == NewlyFailing &&
			stored.Kind.Verdict().BlamesLLVM() && each.Verdict.BlamesLLVM()
		if back || stored != nil && stored.Kind != Probes && each.Status == Fixed {
			err = cmp.Or(err, record(stored, release, back))
		}
	}
	// A bug that was hit although its stored cases pass needs a case that shows it.
	for _, f := range r.Findings {
		bug, release := c.at(f.KnownAs), Build{LLVM: f.LLVM, Label: f.Label}.release()
		if bug != nil && f.State == StateRegressed && f.Reduced && c.StateOn(bug, release) == StateFixed {
			further := *f.Stored
			further.Bug, further.Bad, further.Good = bug.Name(), nil, nil
			err = cmp.Or(err, c.locked(func() error { return c.store(filepath.Base(bug.Name()), &further) }))
			err = cmp.Or(err, record(&further, release, true))
		}
	}
	return changes, err
}

// at returns the case at a Location, which may be from another copy of the corpus.
func (c *Corpus) at(location string) (found *Case) {
	for _, each := range c.Cases {
		if strings.HasSuffix("/"+location, "/"+each.Path) && (found == nil || len(each.Path) > len(found.Path)) {
			found = each
		}
	}
	return found
}
