// Package execute judges llc's whole pipeline: it must not fail, and its code must repeat the interpreter's runs.
// docs/execution.md describes it.
package execute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// CanRun reports whether lockstep runs the code of a target.
func CanRun(cfg llvm.Config) bool {
	_, runs := harness.VenueOf(cfg)
	return runs
}

// Try links and runs a small program for a target that CanRun. The error names what is broken, and the cure.
func Try(ctx context.Context, cfg llvm.Config) error {
	venue, runs := harness.VenueOf(cfg)
	if !runs {
		return fmt.Errorf("lockstep cannot run code for %s", cfg.Triple)
	}
	return venue.Machine.Try(ctx, venue.ABI)
}

// Compile runs the batch's command as it stands, and raises crashes and refusals.
func Compile(ctx context.Context, b *judge.Batch) error {
	s, subjects := newSession(ctx, b)
	_, err := s.compile(b.Command, subjects, nil)
	return err
}

// subject is a case on its way through the stages.
type subject struct {
	*judge.Case
	*harness.Function
	failed bool // llc does not compile it
	wrong  *verdict.Outcome
	runs   int
	reason string // why it has no runs
}

type session struct {
	ctx     context.Context
	batch   *judge.Batch
	harness *harness.Harness
}

func newSession(ctx context.Context, b *judge.Batch) (*session, []*subject) {
	s := &session{ctx, b, harness.New(b.Release, b.Command, b.Module)}
	subjects := make([]*subject, len(b.Cases))
	for i, c := range b.Cases {
		subjects[i] = &subject{Case: c, Function: s.harness.Survey(c.Source)}
	}
	return s, subjects
}

// Judge does what Compile does, and then runs the code against the interpreter. A linker or an emulator that is
// missing or broken is an error.
func Judge(ctx context.Context, b *judge.Batch) error {
	s, subjects := newSession(ctx, b)
	// Running needs an object. Printing assembly can fail on its own, which only a thorough judge has time to try.
	twice := b.Effort == interp.Thorough && b.Command.Value("filetype") != "obj"
	asTyped := those(subjects, func(each *subject) bool { return twice || each.Obstacle != "" })
	if _, err := s.compile(b.Command, asTyped, nil); err != nil {
		return err
	}
	for rest := those(subjects, (*subject).canRun); len(rest) > 0; {
		here := func(each *subject) bool { return each.Venue == rest[0].Venue }
		if err := s.judge(those(rest, here)); err != nil {
			return err
		}
		rest = those(rest, func(each *subject) bool { return !here(each) })
	}
	for _, each := range subjects {
		if err := s.conclude(each); err != nil {
			return err
		}
	}
	return nil
}

func those(subjects []*subject, keep func(*subject) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(each *subject) bool { return !keep(each) })
}

func (each *subject) canRun() bool { return !each.failed && each.Obstacle == "" }

// judge compiles, links and runs subjects of one venue. It halves a group that does not link, so that one function
// costs no other its verdict.
func (s *session) judge(subjects []*subject) error {
	if len(subjects) == 0 {
		return nil
	}
	venue := subjects[0].Venue
	objects, err := s.compile(s.harness.ObjectCommand(venue), subjects, harness.ExposePrivate)
	if subjects = those(subjects, (*subject).canRun); err != nil || len(subjects) == 0 {
		return err
	}
	program, err := s.harness.Link(s.ctx, venue, objects)
	switch refused := new(machine.LinkError); {
	case err == nil:
		return s.run(program, subjects)
	case !errors.As(err, &refused):
		return err
	case len(subjects) == 1:
		subjects[0].reason = "it does not link: " + err.Error()
		return nil
	}
	for half := range slices.Chunk(subjects, (len(subjects)+1)/2) {
		if err := s.judge(those(half, (*subject).canRun)); err != nil {
			return err
		}
	}
	return nil
}

const (
	// The inputs for each function and vector length. A call costs a tenth of what its first translation does.
	quickRuns    = 8
	thoroughRuns = 200
	quickLengths = 4
	// flushBytes bounds the memory that trials hold before they are run.
	flushBytes = 64 << 20
)

// trial is one call of a subject.
type trial struct {
	*subject
	call *harness.Call
}

// run makes the calls of all subjects, with one process for each vector length.
func (s *session) run(program *harness.Program, subjects []*subject) error {
	byVLen, held := map[int][]trial{}, 0
	for group, each := range subjects {
		options, vlens := interp.Options{Effort: s.batch.Effort, Runs: thoroughRuns, First: each.First}, each.VLens
		if s.batch.Effort != interp.Thorough {
			options.Runs, vlens = quickRuns, vlens[:min(len(vlens), quickLengths)]
		}
		options.Runs += len(each.First)
		var calls []*harness.Call
		for i, vlen := range vlens {
			if i == 0 || each.Scalable {
				calls, each.reason = program.Explore(each.Function, vlen, options)
			}
			for _, call := range calls {
				call.Group, byVLen[vlen] = group, append(byVLen[vlen], trial{each, call})
				for _, region := range call.Memory {
					held += len(region.Data)
				}
			}
		}
		if held < flushBytes && group < len(subjects)-1 {
			continue
		}
		for _, vlen := range slices.Sorted(maps.Keys(byVLen)) {
			if err := s.runTrials(program, byVLen[vlen], vlen); err != nil {
				return err
			}
		}
		byVLen, held = map[int][]trial{}, 0
	}
	return nil
}

func (s *session) runTrials(program *harness.Program, trials []trial, vlen int) error {
	trials = slices.DeleteFunc(trials, trial.isSettled)
	calls := make([]machine.Call, len(trials))
	for i, t := range trials {
		calls[i] = t.call.Call
	}
	options := machine.Options{VLen: vlen}
	// Many of a reducer's candidates never return, and it confirms its result with the full limit.
	if s.batch.Hasty {
		if options.TimeLimit = 60 * time.Millisecond; program.Machine == machine.CortexM55 {
			options.TimeLimit = 2 * time.Millisecond // half a million instructions
		}
	}
	results, err := program.Image.Run(s.ctx, calls, options)
	command := s.harness.ObjectCommand(program.Venue).Without("filetype")
	for i := range results {
		if !trials[i].isSettled() {
			trials[i].assess(&results[i], vlen, command)
		}
	}
	return err
}

// conclude writes what became of a subject to its result.
func (s *session) conclude(each *subject) error {
	if each.wrong != nil {
		excuse, err := s.harness.Excuse(s.ctx, each.Function)
		switch {
		case err != nil:
			return err
		case each.wrong.Cause != causeWrong && s.harness.HasRareConvention(each.Source):
			each.runs, each.reason = 0, "it fails when called by its rare convention, which may be the caller's fault"
		case harness.ReturnsPackedLanes(each.Source):
			each.runs, each.reason = 0, "its result has lanes that share bytes, which the caller may unpack wrongly"
		case excuse != "":
			each.runs, each.reason = 0, excuse
		default:
			each.Case.Result.Raise(*each.wrong)
		}
	}
	if each.Case.Result.Runs += each.runs; each.runs == 0 && !each.failed {
		each.Case.Result.NotExecuted(cmp.Or(each.Obstacle, each.reason, "no input suits it"))
	}
	return nil
}
