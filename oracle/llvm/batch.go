package llvm

import (
	"bytes"
	"context"
	"errors"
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
	// NoFrames says that under UntilFault the caller looks for a signature that has no stack frame in it.
	NoFrames bool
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
	t := tracer{ctx: ctx, release: r, job: job}
	if err := t.run(job.Funcs); err != nil {
		return nil, err
	}
	return t.parts, nil
}

type tracer struct {
	ctx     context.Context
	release *Release
	job     Job
	parts   []Part
	faulted bool
}

// NotTried is the message of the functions that a release from UntilFault left out.
const NotTried = "not tried, since another function failed first"

// UntilFault returns the same release, but its batches end at the first function that makes LLVM fail; the
// functions still without an answer are Declined with NotTried. A reducer needs one crash, not all.
// The function that a stack dump names is not run again alone, so the caller must confirm what it reports.
func (r *Release) UntilFault() *Release {
	changed := *r
	changed.untilFault = true
	return &changed
}

func (t *tracer) run(funcs []*ir.Func) error {
	if len(funcs) == 0 {
		return nil
	}
	if t.faulted && t.release.untilFault {
		for i := range funcs {
			left := &Failure{Kind: Declined, Message: NotTried, Command: t.job.Command}
			t.parts = append(t.parts, Part{funcs[i : i+1], Output{Failure: left}})
		}
		return nil
	}
	out, err := t.attempt(funcs)
	if err != nil {
		return err
	}
	if at := t.trusted(funcs, out); at >= 0 {
		t.parts, t.faulted = append(t.parts, Part{funcs[at : at+1], out}), true
		return t.run(slices.Delete(slices.Clone(funcs), at, at+1))
	}
	if out.Failure != nil {
		if err := t.release.Usable(t.ctx, t.job.Command, funcs[0].Module.Triple); err != nil {
			return err
		}
	}
	if out.Failure == nil || len(funcs) == 1 {
		if f := out.Failure; f != nil && t.job.Callees && f.Function != "" && f.Function != funcs[0].Name {
			f.Kind, f.Message = Declined, "LLVM fails on @"+f.Function+", which it needs"
		}
		t.parts = append(t.parts, Part{funcs, out})
		t.faulted = t.faulted || out.Failure != nil && out.Failure.IsFault()
		return nil
	}
	// The suspect is only a hint: it runs alone like any other piece, and is blamed only if it fails there.
	pieces := [][]*ir.Func{funcs[:len(funcs)/2], funcs[len(funcs)/2:]}
	if at := suspect(funcs, out); at >= 0 {
		pieces = [][]*ir.Func{funcs[at : at+1], funcs[:at], funcs[at+1:]}
	}
	for _, piece := range pieces {
		if err := t.run(piece); err != nil {
			return err
		}
	}
	return nil
}

// trusted returns the place of the function that a crash names, if that needs no proof, and else -1.
func (t *tracer) trusted(funcs []*ir.Func, out Output) int {
	if f := out.Failure; !t.release.untilFault || f == nil || f.Kind != Crash || f.Function == "" {
		return -1
	}
	return suspect(funcs, out)
}

func (t *tracer) attempt(funcs []*ir.Func) (Output, error) {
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
	if len(funcs) == 1 {
		return t.release.Run(t.ctx, t.job.Command, []byte(text))
	}
	// A batch that runs out of time accuses nobody, so its limit can be tight.
	base := 400 * time.Millisecond
	if t.job.Command.Tool == "llc" {
		base = 2 * time.Second
	}
	limit := scaled(min(t.release.patience, base), len(text), 200<<10)
	var env []string
	if !t.release.untilFault || t.job.NoFrames {
		env = []string{"LLVM_ENABLE_SYMBOLIZER_MARKUP=1"} // bare addresses: naming the frames doubles a crash's cost
	}
	out, err := t.release.run(t.ctx, t.job.Command, []byte(text), limit, env...)
	if f := out.Failure; f != nil && f.Line > 0 {
		f.Function = functionAtLine(funcs, text, f.Line)
	}
	return out, err
}

// suspect returns the place of the function that LLVM was working on, or -1.
func suspect(funcs []*ir.Func, out Output) int {
	name := out.Failure.Function
	if name == "" {
		// Analysis printers and the verifier name their function even where the stack dump does not.
		const marker = "function "
		if at := bytes.LastIndex(out.Stderr, []byte(marker)); at >= 0 {
			name = firstLine(string(out.Stderr[at+len(marker):]))
			name = string(bytes.Trim([]byte(name), `'"@:`))
		}
	}
	return slices.IndexFunc(funcs, func(f *ir.Func) bool { return f.Name == name })
}

// functionAtLine names the function whose text holds a line, or returns "".
func functionAtLine(funcs []*ir.Func, text string, line int) string {
	var header []byte
	for each := range bytes.Lines([]byte(text)) {
		if bytes.HasPrefix(each, []byte("define ")) {
			header = each
		}
		if line--; line == 0 {
			break
		}
	}
	for _, f := range funcs {
		if bytes.Contains(header, []byte("@"+ir.QuoteName(f.Name)+"(")) {
			return f.Name
		}
	}
	return ""
}
