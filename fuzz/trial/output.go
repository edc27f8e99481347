package trial

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/crash"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// ask runs a pipeline that emits no machine code, and reads its output for the judges.
func (s *stage) ask() error {
	model := s.pipeline.Model
	if model != nil && model.Label != nil && s.asks(factsJudge) {
		defer model.Label(sources(s.batch.Cases))()
	}
	for _, e := range s.entries {
		e.Theirs = facts.Output{Major: s.Release.Major}
	}
	release := s.Release
	if s.pipeline.isBrief() && len(s.entries) > 1 && s.Effort == interp.Quick && !s.Hasty {
		release = release.WithPatience(briefPatience)
	}
	err := s.askAbout(release, s.batch.Cases)
	for _, e := range s.entries {
		e.result.Output = e.Theirs.IR
	}
	return err
}

// briefPatience is all that a search waits for a brief pipeline on one function, which takes it under a millisecond. No
// hang is reported before it has come back alone, with more patience.
const briefPatience = 50 * time.Millisecond

func sources(cases []*judge.Case) []*ir.Func {
	funcs := make([]*ir.Func, len(cases))
	for i, c := range cases {
		funcs[i] = c.Source
	}
	return funcs
}

func (s *stage) askAbout(release *llvm.Release, cases []*judge.Case) error {
	b := *s.batch
	b.Release, b.Cases = release, cases
	// A model's piece of LLVM looks at one function at a time.
	parts, err := crash.Run(s.ctx, &b, llvm.Job{
		Callees: s.pipeline.Model == nil || s.pipeline.reports() == 2,
	})
	for _, part := range parts {
		switch {
		case err != nil:
		case part.Failure != nil:
			s.failed(part.Cases[0], part.Output)
		case s.only != crashAlone:
			err = errors.Join(s.readIR(part), s.readReports(part), s.readMIR(part))
		}
	}
	return err
}

// A print that runs out of time with this much written is busy printing: shared terms double at each level.
const endlessPrint = 256 << 10

func (s *stage) failed(c *judge.Case, out llvm.Output) {
	f := out.Failure
	switch unsupported := crash.Unsupported(c.Source, f); {
	case unsupported != "":
		c.Result.Skip(unsupported, f.Message)
	case f.IsFault() && s.pipeline.Model != nil && s.pipeline.SkipsStart():
		// Only the whole pipeline can accuse llc, and it will mostly crash too.
		c.Risky = true
		c.Result.Mark(facts.NotCompared + "selection fails without the passes before it")
	case f.Kind == llvm.Hang && strings.HasPrefix(s.pipeline.Passes(), "print<") && len(out.Stderr) > endlessPrint:
		c.Result.Skip("the printed analysis is too long", "")
	default:
		c.Result.Failed(f)
	}
}

func (s *stage) readIR(part crash.Part) error {
	if !s.pipeline.emitsIR() {
		return nil
	}
	m, unread := s.Release.Read(part.Stdout)
	switch {
	case unread == nil:
		for _, c := range part.Cases {
			c.Theirs.IR = m.Func(c.Source.Name)
		}
		return nil
	case len(part.Cases) > 1:
		half := len(part.Cases) / 2
		return errors.Join(s.askAbout(s.Release, part.Cases[:half]), s.askAbout(s.Release, part.Cases[half:]))
	}
	failure, err := crash.Unreadable(s.ctx, s.batch, part.Stdout)
	if r := part.Cases[0].Result; failure != nil {
		r.Failed(failure)
	} else {
		r.NotExecuted("the output is no IR that lockstep reads")
	}
	return err
}

func (s *stage) readReports(part crash.Part) error {
	count := s.pipeline.reports()
	if count == 0 {
		return nil
	}
	reports, err := scevprint.Parse(string(part.Stderr))
	if err != nil && s.pipeline.Model != nil {
		return fmt.Errorf("output of LLVM %s: %w", s.Release.Version, err)
	}
	byName := map[string][]*scevprint.Function{}
	for _, report := range reports {
		byName[report.Name] = append(byName[report.Name], report)
	}
	for _, c := range part.Cases {
		if printed := byName[c.Source.Name]; len(printed) >= count {
			c.Theirs.Reports = printed[:count]
		} else if s.pipeline.Model != nil {
			c.Result.Skip("LLVM prints no report", "this release may leave optnone functions out")
		} else {
			c.Result.NotExecuted("the output is no report that lockstep reads")
		}
	}
	return nil
}

func (s *stage) readMIR(part crash.Part) error {
	if s.pipeline.Tool != "llc" || s.pipeline.Model == nil {
		return nil
	}
	functions, err := mir.Parse(string(part.Stdout))
	if err != nil {
		return fmt.Errorf("MIR of LLVM %s: %w", s.Release.Version, err)
	}
	for i, code := range facts.MachineFunctions(sources(part.Cases), functions) {
		if part.Cases[i].Theirs.MIR = code; code == nil {
			part.Cases[i].Result.Skip("llc emits no code for it", "")
		}
	}
	return nil
}
