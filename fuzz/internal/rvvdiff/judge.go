package rvvdiff

import (
	"context"
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// trial is one function on its way to a verdict.
type trial struct {
	f      *ir.Func
	result *verdict.Result
	ours   *subject // nil if Go panicked
	// isSuspect is set if selection alone gave a misaligned vector access, or was not run.
	isSuspect bool
	// isRisky is set if selection alone crashed, as the whole pipeline then mostly does.
	isRisky bool
}

// Judge compares and judges the functions of a batch.
func (Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	// Functions that get the default features need processes of their own.
	var groups [2][]*trial
	for i, f := range batch.Funcs {
		group := &groups[0]
		if configFor(batch.Config, f).Attrs != batch.Config.Attrs {
			group = &groups[1]
		}
		*group = append(*group, &trial{f: f, result: &results[i], isSuspect: true})
	}
	for _, trials := range groups {
		if len(trials) == 0 {
			continue
		}
		part := *batch
		part.Config, part.Funcs = configFor(batch.Config, trials[0].f), funcsOf(trials)
		if err := judgeGroup(ctx, &part, trials); err != nil {
			return err
		}
		for _, t := range trials {
			if t.result.Verdict.IsMismatch() && t.result.Command.Tool == "" {
				t.result.Command = Component{}.Command(part.Config, batch.Release)
			}
		}
	}
	return nil
}

// JudgeGo judges Go's selection against the interpreter, without LLVM.
func (Component) JudgeGo(batch *differ.Batch, results []verdict.Result) {
	runner, selectors := newRunner(batch.Module, batch.Thorough), map[string]*rvv.Selector{}
	for i, f := range batch.Funcs {
		cfg, result := configFor(batch.Config, f), &results[i]
		if selectors[cfg.Attrs] == nil {
			selector, err := newSelector(cfg)
			if err != nil {
				result.Skip("the target is not RISC-V", err.Error())
				continue
			}
			selectors[cfg.Attrs] = selector
		}
		result.Guard(func() {
			result.Runs += runner.judgeSelection(selectOne(selectors[cfg.Attrs], f, &result.Rules), result)
		})
	}
}

func funcsOf(trials []*trial) []*ir.Func {
	funcs := make([]*ir.Func, len(trials))
	for i, t := range trials {
		funcs[i] = t.f
	}
	return funcs
}

func judgeGroup(ctx context.Context, batch *differ.Batch, trials []*trial) error {
	selector, err := newSelector(batch.Config)
	if err != nil {
		return err
	}
	for _, t := range trials {
		t.result.Guard(func() { t.ours = selectOne(selector, t.f, &t.result.Rules) })
	}
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return skipIfHopeless(t, batch) })
	batch.Funcs = funcsOf(trials)
	if batch.Only != verdict.LLVMCrash && batch.Only != verdict.LLVMWrong {
		if err := compareFacts(ctx, batch, trials); err != nil || batch.Only == verdict.Differ {
			return err
		}
	}
	if err := judgeMachineCode(ctx, batch, trials); err != nil || batch.Only == verdict.LLVMCrash {
		return err
	}
	runner := newRunner(batch.Module, batch.Thorough)
	if err := judgeMachineIR(ctx, batch, runner, trials); err != nil || batch.Only == verdict.LLVMWrong {
		return err
	}
	for _, t := range trials {
		if t.ours != nil {
			t.result.Guard(func() { runner.judgeSelection(t.ours, t.result) })
		}
	}
	return nil
}

func judgeMachineCode(ctx context.Context, batch *differ.Batch, trials []*trial) error {
	risky := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return !t.isRisky })
	reports, err := machine.Judge(ctx, batch, batch.Funcs, funcsOf(risky)...)
	if err != nil {
		return err
	}
	for i, t := range trials {
		report := reports[i]
		if report.Failure != nil && report.Failure.IsFault() && t.ours != nil && skipIfUnsupported(t, batch.Release) {
			report.Failure = nil
		}
		if report.Wrong != nil {
			if report, err = clearOfEmulator(ctx, batch, t.f, report); err != nil {
				return err
			}
		}
		if report.Wrong != nil && report.Wrong.Cause == machine.CauseWrongCode {
			nameCause(report.Wrong, t, batch.Release)
		}
		if report.Wrong != nil && report.Wrong.Cause == machine.CauseTrap {
			if err := nameTrap(ctx, batch, t.f, report.Wrong); err != nil {
				return err
			}
		}
		report.Apply(t.result)
	}
	return nil
}

// judgeMachineIR looks for what QEMU cannot show, in the machine IR of the whole pipeline.
func judgeMachineIR(ctx context.Context, batch *differ.Batch, runner *runner, trials []*trial) error {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool {
		return t.ours == nil || t.result.Verdict == verdict.LLVMCrash ||
			!t.isSuspect && !hasVendorForms(t.ours) && !mayMisalign(t.ours)
	})
	command := batch.Config.Command("llc", "-stop-after=finalize-isel", "-simplify-mir")
	return eachMachineFunction(ctx, batch, command, trials, func(t *trial, code *mir.Function, _ *llvm.Failure) error {
		if code == nil {
			return nil
		}
		for _, wrong := range [...]*verdict.Outcome{runner.judgeAlignment(t, code), runner.judgeVendorForms(t, code)} {
			if wrong != nil {
				wrong.Verdict, wrong.Kind, wrong.Judge = verdict.LLVMWrong, verdict.WrongValue, "mir"
				wrong.Command = command
				t.result.Raise(*wrong)
			}
		}
		return nil
	})
}

// eachMachineFunction runs a command that prints machine IR, and passes on each function's code or failure.
func eachMachineFunction(ctx context.Context, batch *differ.Batch, command llvm.Command, trials []*trial,
	visit func(t *trial, code *mir.Function, failure *llvm.Failure) error) error {
	parts, err := batch.Release.RunBatch(ctx, llvm.Job{Command: command, Funcs: funcsOf(trials)})
	if err != nil {
		return err
	}
	trialOf := make(map[*ir.Func]*trial, len(trials))
	for _, t := range trials {
		trialOf[t.f] = t
	}
	for _, part := range parts {
		byName := map[string]*mir.Function{}
		var nameless []*mir.Function // numbered functions, in order
		if part.Failure == nil {
			functions, err := mir.Parse(string(part.Stdout))
			if err != nil {
				return fmt.Errorf("output of %s: %w", command, err)
			}
			for _, code := range functions {
				if byName[code.Name] = code; code.Name == "" {
					nameless = append(nameless, code)
				}
			}
		}
		for _, f := range part.Funcs {
			t, code := trialOf[f], byName[f.Name]
			if _, rest := cutDigits(f.Name); code == nil && rest == "" && len(nameless) > 0 {
				code, nameless = nameless[0], nameless[1:]
			}
			if err := visit(t, code, part.Failure); err != nil {
				return err
			}
		}
	}
	return nil
}

const selectionFails = "selection fails without the passes before it"

func compareFacts(ctx context.Context, batch *differ.Batch, trials []*trial) error {
	visit := func(t *trial, code *mir.Function, failure *llvm.Failure) error {
		switch {
		case failure != nil && failure.IsFault():
			t.isRisky = true
			t.result.Skip(selectionFails, failure.Signature)
		case failure != nil:
			t.result.Failed(failure)
		case code == nil:
			t.result.Skip("llc emits no code for it", "")
		case t.ours != nil:
			t.isSuspect = len(misalignedInstrs(t.ours, code)) > 0
			theirs, err := t.ours.theirFacts(code)
			if err == nil {
				compare(t.result, t.ours.ourFacts(), theirs, batch.Explain)
			}
			return err
		}
		return nil
	}
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool {
		isDoomed := scalarises(batch) && hasInstr(t.f, isMasked)
		if isDoomed {
			t.result.Skip(selectionFails, "this release takes masked accesses apart first")
		}
		return isDoomed
	})
	return eachMachineFunction(ctx, batch, Component{}.Command(batch.Config, batch.Release), trials, visit)
}

func compare(result *verdict.Result, ours, theirs []fact, explain bool) {
	isEqual := true
	for _, p := range match(ours, theirs) {
		if result.Count(kindAccess, p.ours == p.theirs); p.ours.isVector() || p.theirs.isVector() {
			result.Count(kindVector, p.ours == p.theirs)
		}
		if p.ours != p.theirs && isEqual {
			isEqual = false
			result.Raise(verdict.Outcome{Verdict: verdict.Differ, Cause: p.cause(), Detail: p.describe(len(ours), len(theirs))})
		}
	}
	if explain {
		result.GoAnswer, result.LLVMAnswer = listing(sorted(ours)), listing(sorted(theirs))
	}
}
