package triage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Replay is how a corpus case fares on one release.
type Replay struct {
	corpus.Replayed
	Points []string     // that it reaches now
	Stored *corpus.Case // as it was

	trial   trial.Trial
	results []trial.Result
}

// ReplayCase judges a stored case. One that cannot be loaded is Damaged, which is no error.
func ReplayCase(
	ctx context.Context, o trial.Options, location string, stored *corpus.Case, load Loader,
) (Replay, error) {
	replay := Replay{Replayed: corpus.Replayed{Case: location, LLVM: o.Release.Version}, Stored: stored}
	var err error
	if replay.trial, err = load(stored); err != nil {
		replay.Status, replay.Detail = corpus.Damaged, err.Error()
		return replay, nil
	}
	if stored.Expects("", o.Release) == verdict.LLVMCrash {
		o.Release = o.Release.WithPatience(ExpectedHangPatience)
	}
	replay.results, err = replay.trial.Check(ctx, o, 1)
	// The case's own options and passes may be newer than the release.
	ownOptions := len(stored.Flags)+len(stored.Passes) > 0 || replay.trial.Model() == nil
	if unusable := new(llvm.UnusableError); errors.As(err, &unusable) && ownOptions {
		replay.Status, replay.Detail = corpus.NotJudged, unusable.Failure.Message
		return replay, nil
	} else if err != nil {
		return replay, fmt.Errorf("%s: %w", location, err)
	}
	statuses := []corpus.ReplayStatus{
		corpus.NewlyFailing, corpus.Fixed, corpus.StillFailing, corpus.Passing, corpus.NotJudged,
	}
	for i := range replay.results {
		r := &replay.results[i]
		replay.Points = append(replay.Points, corpus.Points(&r.Rules)...)
		status := statusOf(stored.Expects(r.Function, o.Release), r, o.NoExecute)
		if status == corpus.Fixed && stored.Kind != corpus.Probes && trial.Strongest(replay.results).Verdict.IsBug() {
			continue // another of its functions has the bug
		}
		if replay.Status == "" || slices.Index(statuses, status) < slices.Index(statuses, replay.Status) {
			replay.Status, replay.Function, replay.Verdict = status, r.Function, r.Verdict
			if replay.Detail = fmt.Sprintf("@%s is %s", r.Function, r.Verdict); r.Cause != "" {
				replay.Detail += ": " + r.Cause
			}
		}
	}
	replay.Points = slices.Compact(slices.Sorted(slices.Values(replay.Points)))
	return replay, nil
}

// statusOf calls a bug fixed only with proof: a crash by a pipeline that finishes, a wrong result by runs.
func statusOf(expected verdict.Verdict, r *trial.Result, noExecute bool) corpus.ReplayStatus {
	switch got := r.Verdict; {
	case got.IsBug() && !expected.IsBug() || got == verdict.ImplWrong && expected != got:
		return corpus.NewlyFailing
	case got.IsBug():
		return corpus.StillFailing
	case got == verdict.Skipped, expected.IsBug() && noExecute:
		return corpus.NotJudged
	case expected == verdict.LLVMCrash:
		return corpus.Fixed
	case expected.IsBug() && !r.Executed(), got == verdict.NotRun:
		return corpus.NotJudged
	case expected.IsBug():
		return corpus.Fixed
	}
	return corpus.Passing
}

// Updated returns the case with what this release says, and with how to tell its bug if the header lacks that.
func (r *Replay) Updated(ctx context.Context, o trial.Options) (*corpus.Case, error) {
	c := *r.Stored
	worst := trial.Strongest(r.results)
	switch {
	case r.Status == corpus.NotJudged || r.Status == corpus.Damaged:
		return &c, nil
	case c.Kind == corpus.Probes:
		for _, each := range r.results {
			c.RecordProbe(each.Function, o.Release, each.Verdict.BlamesLLVM())
		}
		c.Covers = r.Points
		c.Record(o.Release, false)
		return &c, nil
	}
	// One fault may crash a release that another miscompiles.
	same := worst.Verdict == c.Kind.Verdict() || worst.Verdict.BlamesLLVM() && c.Kind.Verdict().BlamesLLVM()
	if worst.Verdict.IsBug() && !same {
		return &c, nil // another kind of failure is a new case, for corpus add
	}
	if c.Record(o.Release, same && worst.Verdict.IsMismatch()); c.Kind == corpus.Coverage {
		c.Covers = r.Points
	}
	if !same || !worst.Verdict.IsMismatch() {
		return &c, nil
	}
	// A crash or a difference is known by its cause, and an old one may be another release's.
	id := corpus.IdentityOf(&worst.Result, false)
	if named := worst.Failure != nil && tellsBug(worst.Failure); (named || !id.Verdict.BlamesLLVM()) &&
		!slices.Contains(c.Findings, id) {
		c.Findings = append(slices.Clone(c.Findings), id)
	}
	if c.Defuse == nil && worst.Verdict.BlamesLLVM() {
		h := NewHit(r.trial, worst)
		t, err := study(ctx, hasty(o), h)
		if err != nil {
			return nil, err
		}
		c.Defuse, c.Pass = t.lines(), h.Result.Pass
	}
	return &c, nil
}
