package subject

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/registry"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Replay is how a corpus case fares on one release.
type Replay struct {
	corpus.Replayed
	Points  []string     // that it reaches now
	Stored  *corpus.Case // as it was
	Updated *corpus.Case // with what this release says
}

// OfCase returns the subjects of a stored case.
func OfCase(location string, stored *corpus.Case) (*input.File, []Subject, error) {
	if _, err := registry.Select(stored.Component); err != nil && stored.Component != registry.CommandName {
		return nil, nil, fmt.Errorf("%s:1: %w", location, err)
	}
	file, err := input.FromText(location, stored.Source)
	if err != nil {
		return nil, nil, err
	}
	subjects, err := Of(file, Request{Components: registry.All()})
	if err == nil && (len(subjects) == 0 || len(subjects[0].Module.Definitions()) == 0) {
		err = fmt.Errorf("%s:1: the case holds nothing to run", location)
	}
	return file, subjects, err
}

// ReplayCase judges a stored case. One that cannot be read is Damaged, which is no error.
func ReplayCase(ctx context.Context, location string, stored *corpus.Case, release *llvm.Release) (Replay, error) {
	updated := *stored
	replay := Replay{Replayed: corpus.Replayed{Case: location, LLVM: release.Version}, Stored: stored, Updated: &updated}
	file, subjects, err := OfCase(location, stored)
	if err != nil {
		replay.Status, replay.Detail = corpus.Damaged, err.Error()
		return replay, nil
	}
	// A hang that is expected need not be waited out in full.
	if slices.Contains(stored.Bad, release.Line()) && stored.Kind == corpus.Crash {
		release = release.WithPatience(ExpectedHangPatience)
	}
	results, err := JudgeAll(ctx, file, subjects, release, 1)
	if unusable := new(llvm.UnusableError); errors.As(err, &unusable) && len(stored.Flags)+len(stored.Passes) > 0 {
		replay.Status, replay.Detail = corpus.NotJudged, unusable.Failure.Message
		return replay, nil
	} else if err != nil {
		return replay, fmt.Errorf("%s: %w", location, err)
	}
	all := slices.Concat(results...)
	statuses := []corpus.ReplayStatus{
		corpus.NewlyFailing, corpus.Fixed, corpus.StillFailing, corpus.Passing, corpus.NotJudged,
	}
	for i := range all {
		r := &all[i]
		replay.Points = append(replay.Points, corpus.Points(&r.Rules)...)
		status := statusOf(stored.Expects(r.Function, release), r.Verdict)
		if i == 0 || slices.Index(statuses, status) < slices.Index(statuses, replay.Status) {
			replay.Status, replay.Function, replay.Verdict = status, r.Function, r.Verdict
			replay.Detail = fmt.Sprintf("@%s is %s", r.Function, r.Verdict)
			if r.Cause != "" {
				replay.Detail += ": " + r.Cause
			}
		}
	}
	replay.Points = slices.Compact(slices.Sorted(slices.Values(replay.Points)))
	if replay.Status != corpus.NotJudged {
		replay.update(all, release)
	}
	return replay, nil
}

func statusOf(expected, got verdict.Verdict) corpus.ReplayStatus {
	switch {
	case got == verdict.Skipped:
		return corpus.NotJudged
	case got.IsBug() && !expected.IsBug() || got == verdict.ImplWrong && expected != got:
		return corpus.NewlyFailing
	case got.IsBug():
		return corpus.StillFailing
	case expected.IsBug():
		return corpus.Fixed
	}
	return corpus.Passing
}

// update records a release's results in the header. Causes are only added: an old one may be another release's.
func (r *Replay) update(results []verdict.Result, release *llvm.Release) {
	c, bad := r.Updated, false
	for i := range results {
		result := &results[i]
		if c.Kind == corpus.Probes {
			c.RecordProbe(result.Function, release, result.Verdict.BlamesLLVM())
			continue
		}
		// One fault may crash a release that another miscompiles.
		same := result.Verdict == c.Kind.Verdict() || result.Verdict.BlamesLLVM() && c.Kind.Verdict().BlamesLLVM()
		if result.Verdict.IsBug() && !same {
			*c = *r.Stored // another kind of failure is a new case, for corpus add
			return
		}
		if same && result.Verdict.IsMismatch() {
			bad = true
			if id := corpus.IdentityOf(result, true); !slices.Contains(c.Findings, id) {
				c.Findings = append(slices.Clone(c.Findings), id)
			}
		}
	}
	c.Record(release, bad)
	if c.Kind.Verdict() == verdict.Agree {
		c.Covers = r.Points
	}
}
