package llvm

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Job is one command to run on many functions of one module.
type Job struct {
	Command Command
	Funcs   []*ir.Func
	// Callees keeps the bodies of the functions that Funcs call. Output may then cover more than was asked for.
	Callees bool
	// Edit, if set, changes the text before LLVM reads it.
	Edit func(text string) string
}

// Part is the output for some of a job's functions. A part with a Failure holds exactly one, which failed alone.
type Part struct {
	Funcs []*ir.Func
	Output
}

// RunBatch runs the job in as few processes as its failures allow. Each function is in exactly one part.
func (r *Release) RunBatch(ctx context.Context, job Job) ([]Part, error) {
	t := tracer{ctx: ctx, release: r, job: job, leeway: 1}
	for funcs := job.Funcs; len(funcs) > 0; funcs, t.passed = t.passed, nil {
		if err := t.run(funcs); err != nil {
			return nil, err
		}
	}
	return t.parts, nil
}

type tracer struct {
	ctx     context.Context
	release *Release
	job     Job
	parts   []Part
	faulted bool
	// leeway multiplies the time limit of a batch. It grows when one turns out to be slow, and not to hang.
	leeway time.Duration
	// passed holds the functions that LLVM got through before it failed. Their output is lost, so they run once
	// more at the end, all in one process.
	passed []*ir.Func
}

// NotTried is the message of the functions that a release from UntilFault left out.
const NotTried = "not tried, since another function failed first"

// UntilFault returns the same release, but its batches end at the first function that makes LLVM fail; the
// functions still without an answer are Declined with NotTried. A reducer needs one crash, not all.
// The function that a stack dump names is not run again alone, so the caller must confirm what it reports.
// The caller wants to see a failure again and reads no output, so LLVM may be told to name the failing function.
func (r *Release) UntilFault(sought *Failure) *Release {
	changed := *r
	changed.sought = sought
	return &changed
}

func (t *tracer) run(funcs []*ir.Func) error {
	if len(funcs) == 0 {
		return nil
	}
	if t.faulted && t.release.sought != nil {
		for i := range funcs {
			left := &Failure{Kind: Declined, Message: NotTried, Command: t.job.Command}
			t.parts = append(t.parts, Part{funcs[i : i+1], Output{Failure: left}})
		}
		return nil
	}
	out, err := t.attempt(funcs, t.release.sought)
	if err != nil {
		return err
	}
	if at := t.trusted(funcs, out); at >= 0 {
		t.parts, t.faulted = append(t.parts, Part{funcs[at : at+1], out}), true
		return t.run(slices.Delete(slices.Clone(funcs), at, at+1))
	}
	if err := t.checkCommand(funcs[0].Module.Triple, out); err != nil {
		return err
	}
	if out.Failure == nil || len(funcs) == 1 {
		if f := out.Failure; f != nil && t.job.Callees && f.Function != "" && f.Function != funcs[0].Name {
			f.Kind, f.Message = Declined, "LLVM fails on @"+f.Function+", which it needs"
		}
		t.parts = append(t.parts, Part{funcs, out})
		t.faulted = t.faulted || out.Failure != nil && out.Failure.IsFault()
		return nil
	}
	return t.split(funcs, out)
}

// checkCommand has the command tried on an empty module, unless its output shows that the tool and its options work.
func (t *tracer) checkCommand(triple string, out Output) error {
	switch f, cmd := out.Failure, t.job.Command; {
	case f != nil && !f.isAboutCode(), slices.ContainsFunc(out.Warnings, unrecognized.MatchString):
		return t.release.Usable(t.ctx, cmd, triple)
	case !cmd.prints():
		return t.release.Usable(t.ctx, Command{Tool: cmd.Tool}, "")
	}
	return nil
}

// split runs the pieces of a batch that failed.
func (t *tracer) split(funcs []*ir.Func, out Output) error {
	const worthAsking = 6 // halving fewer functions costs no more
	at := suspect(funcs, out)
	if at < 0 && len(funcs) >= worthAsking && t.release.sought == nil && narration(t.job.Command, out.Failure) != nil {
		told, err := t.attempt(funcs, out.Failure)
		if err != nil {
			return err
		}
		if told.Failure != nil {
			at = suspect(funcs, told)
		}
	}
	if at < 0 {
		return t.halve(funcs)
	}
	// The suspect is only a hint: it runs alone like any other piece, and is blamed only if it fails there.
	rest := funcs[at+1:]
	if t.faulted || t.release.sought != nil {
		t.passed = append(t.passed, funcs[:at]...)
	} else {
		rest = slices.Concat(rest, funcs[:at]) // most batches have no second fault
	}
	failed, err := t.fails(funcs[at : at+1])
	if err != nil {
		return err
	}
	if !failed && out.Failure.Kind == Hang {
		t.leeway *= 4
	}
	return t.run(rest)
}

// halve is split for a failure that names no function. If the first half passes, the second need not run to fail.
func (t *tracer) halve(funcs []*ir.Func) error {
	first, second := funcs[:len(funcs)/2], funcs[len(funcs)/2:]
	failed, err := t.fails(first)
	switch {
	case err != nil:
		return err
	case failed || len(second) == 1:
		return t.run(second)
	}
	return t.halve(second)
}

// fails is run, and reports whether any of the functions failed.
func (t *tracer) fails(funcs []*ir.Func) (bool, error) {
	before := len(t.parts)
	err := t.run(funcs)
	return slices.ContainsFunc(t.parts[before:], func(p Part) bool { return p.Failure != nil }), err
}

// trusted returns the place of the function that a crash names, if that needs no proof, and else -1.
func (t *tracer) trusted(funcs []*ir.Func, out Output) int {
	f := out.Failure
	if t.release.sought == nil || f == nil || f.Function == "" || f.Kind != Crash && f.Kind != BrokenOutput {
		return -1
	}
	return suspect(funcs, out)
}

// attempt runs one process. With a failure to look for, its output serves only to name a function.
func (t *tracer) attempt(funcs []*ir.Func, sought *Failure) (Output, error) {
	m := funcs[0].Module
	switch {
	case slices.Equal(funcs, m.Definitions()):
	case t.job.Callees:
		m = ir.Extract(funcs...)
	default:
		m = ir.ExtractAlone(funcs...)
	}
	text, err := t.release.Write(m)
	if err != nil {
		declined := &Failure{Kind: Declined, Message: err.Error(), Command: t.job.Command}
		if lacking := new(ir.InexpressibleError); errors.As(err, &lacking) && len(funcs) > 1 {
			declined.Function = lacking.Function
		}
		return Output{Failure: declined}, nil
	}
	if t.job.Edit != nil {
		text = t.job.Edit(text)
	}
	if len(funcs) == 1 && sought == nil {
		return t.release.Run(t.ctx, t.job.Command, []byte(text))
	}
	// A batch that runs out of time accuses nobody, so its limit can be tight.
	base := 400 * time.Millisecond
	if t.job.Command.Tool == "llc" {
		base = 2 * time.Second
	}
	limit := t.leeway * scaled(min(t.release.patience, base), len(text), 200<<10)
	if len(funcs) == 1 {
		limit = t.release.limitFor(len(text))
	}
	// Huge pages and a large cache of freed chunks save a tenth of a batch's time.
	const quickMalloc = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304:glibc.malloc.tcache_count=4000"
	env := []string{"GLIBC_TUNABLES=" + cmp.Or(os.Getenv("GLIBC_TUNABLES"), quickMalloc)}
	if t.release.sought == nil || !t.release.sought.FromStack {
		env = append(env, "LLVM_ENABLE_SYMBOLIZER_MARKUP=1") // bare addresses: naming the frames doubles a crash's cost
	}
	cmd, narrated := t.job.Command, narration(t.job.Command, sought)
	cmd.Args = slices.Concat(cmd.Args, narrated)
	out, err := t.release.run(t.ctx, cmd, []byte(text), limit, env...)
	switch f := out.Failure; {
	case f == nil:
	case f.Line > 0:
		f.Function = functionAtLine(funcs, text, f.Line)
	case f.Kind == InvalidInput:
		f.Function = functionAtLine(funcs, text, quotedLine(text, f.Log))
	case narrated != nil:
		f.readNarration(out.Stderr, sought)
	}
	return out, err
}
