// Package verdict holds what a trial says of one function: the verdict, its evidence, and what was checked.
package verdict

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Verdict is the outcome for one function, component and target.
type Verdict string

// The verdicts. The first that applies wins.
const (
	LLVMCrash Verdict = "llvm-crash"
	LLVMWrong Verdict = "llvm-wrong"
	ImplWrong Verdict = "impl-wrong"
	Differ    Verdict = "differ"
	Skipped   Verdict = "skipped"
	NotRun    Verdict = "not-run"
	Agree     Verdict = "agree"
)

// All lists them all, strongest first.
func All() []Verdict {
	return []Verdict{LLVMCrash, LLVMWrong, ImplWrong, Differ, Skipped, NotRun, Agree}
}

// Rank is the verdict's place in All.
func (v Verdict) Rank() int { return slices.Index(All(), v) }

// BlamesLLVM reports whether LLVM crashed or is wrong.
func (v Verdict) BlamesLLVM() bool { return v == LLVMCrash || v == LLVMWrong }

// IsBug reports whether one of the two sides is shown to be at fault.
func (v Verdict) IsBug() bool { return v.BlamesLLVM() || v == ImplWrong }

// IsMismatch reports whether the verdict is a bug or a difference.
func (v Verdict) IsMismatch() bool { return v.IsBug() || v == Differ }

// The kinds of wrong answer. A crash has the kind of its llvm.Failure.
const (
	WrongValue = "value"  // a value, a byte of memory or an effect changed
	NewPoison  = "poison" // poison or undefined behaviour appeared
	FalseClaim = "claim"  // an analysis states something that a run contradicts
	Panic      = "panic"
)

// Outcome is a verdict with its evidence.
type Outcome struct {
	Verdict Verdict `json:"verdict"`
	Kind    string  `json:"kind,omitempty"`

	// Cause names the fault in a few plain words, such as "flags shared by twin recurrences". It is the same
	// for every hit of one fault, so it holds no names, constants or widths. The reducer keeps it, and a
	// campaign reduces only a few hits of each. For a skip it is the reason by which skips are counted.
	Cause string `json:"cause,omitempty"`
	// Shape tells apart faults that share a vague Cause, such as "wrong value in machine code". It counts only
	// once the case is reduced: for instance, the operations that are left. Leave it empty where Cause already
	// pins the fault. A finding's identity is component, verdict, Cause and Shape.
	Shape string `json:"shape,omitempty"`

	// Detail says in one or two sentences what is wrong and where. Further lines may follow.
	Detail   string `json:"detail"`
	Witness  string `json:"witness,omitempty"`  // the input of the run that proves it
	Expected string `json:"expected,omitempty"` // what that run gives
	Actual   string `json:"actual,omitempty"`   // what the accused side gives
	Judge    string `json:"judge,omitempty"`    // who spoke: "interpreter", "refinement", "qemu", "mir"
	Pass     string `json:"pass,omitempty"`     // in which LLVM failed, where that is known
	// Step points at the one transformation of the pass, by a debug counter. Its number changes with the case.
	Step string `json:"step,omitempty"`

	// Command shows the fault with LLVM alone, if the component's own command does not.
	Command llvm.Command `json:"-"`
	// Input is the witness itself.
	Input *interp.Input `json:"-"`
	// OwnPoison says that the poison which does the harm is made by the input, not by LLVM.
	OwnPoison bool `json:"-"`
	// Evidence is where LLVM's output shows the fault.
	Evidence Evidence `json:"-"`
	// Log is the end of what a crashing tool printed.
	Log string `json:"-"`
	// Failure is the crash itself, whatever a component makes of its Cause.
	Failure *llvm.Failure `json:"-"`
	// Invalid is set on a skip because LLVM's parser or verifier rejects the function.
	Invalid bool `json:"-"`
}

// Evidence is the part of LLVM's output that is wrong.
type Evidence struct {
	// Output is the function that does not refine its input. At is where that shows, and Origin made the poison.
	Output     *ir.Func
	At, Origin *ir.Value
	// Text is what LLVM printed: IR, an analysis or assembly.
	Text string
	// Pattern is an extended regular expression for the wrong line of an analysis or of machine IR. Late says that it
	// stands in the second of two prints.
	Pattern string
	Late    bool
}

// Tally counts the facts of one kind.
type Tally struct {
	Total  int `json:"total"`
	Agreed int `json:"agreed"`
}

// Result is all that is known about one function, component and target.
type Result struct {
	File      string `json:"file"`
	Function  string `json:"function"`
	Component string `json:"component"`
	Target    string `json:"target"`
	LLVM      string `json:"llvm"`
	Outcome
	// Runs counts the runs free of undefined behaviour that the answers were checked against.
	Runs  int              `json:"runs"`
	Facts map[string]Tally `json:"facts"`
	// Marks are properties that a summary counts, such as "enters a loop" or "not executed: inline asm".
	Marks []string `json:"marks,omitempty"`

	Rules      rules.Trace `json:"-"`
	GoAnswer   string      `json:"-"` // both in one format, to be read as a line diff
	LLVMAnswer string      `json:"-"`
}

// Count records one fact. A fact that only one side states is not agreed.
func (r *Result) Count(kind string, agreed bool) {
	if r.Facts == nil {
		r.Facts = map[string]Tally{}
	}
	tally := r.Facts[kind]
	tally.Total++
	if agreed {
		tally.Agreed++
	}
	r.Facts[kind] = tally
}

// Mark records a property once.
func (r *Result) Mark(property string) {
	if !slices.Contains(r.Marks, property) {
		r.Marks = append(r.Marks, property)
	}
}

const notExecuted = "not executed: "

// NotExecuted records why a judge had no run, in words that do not name the function.
func (r *Result) NotExecuted(reason string) { r.Mark(notExecuted + reason) }

// Raise takes the outcome if its verdict outranks the one so far. Among equals the first stays.
func (r *Result) Raise(o Outcome) {
	if r.Verdict == "" || o.Verdict.Rank() < r.Verdict.Rank() {
		r.Outcome = o
	}
}

// Skip raises a skip. The reason is short and general; the detail may be empty.
func (r *Result) Skip(reason, detail string) {
	if detail != "" {
		detail = ": " + detail
	}
	r.Raise(Outcome{Verdict: Skipped, Cause: reason, Detail: reason + detail})
}

// Failed raises llvm-crash for a fault of LLVM, and a skip if LLVM merely refused the function.
func (r *Result) Failed(f *llvm.Failure) {
	if !f.IsFault() {
		reason := "LLVM declines it"
		if f.Kind == llvm.InvalidInput {
			reason = "LLVM does not accept the IR"
		}
		r.Raise(Outcome{
			Verdict: Skipped, Cause: reason, Detail: reason + ": " + f.Message, Invalid: f.Kind == llvm.InvalidInput,
		})
		return
	}
	detail := f.Command.Tool + ": " + f.Message
	if f.Pass != "" {
		detail += " (in " + f.Pass + ")"
	}
	r.Raise(Outcome{
		Verdict: LLVMCrash, Kind: string(f.Kind), Cause: f.Signature, Detail: detail, Command: f.Command, Log: f.Log,
		Pass: f.Pass, Failure: f,
	})
}

// Guard runs Go's side, and raises impl-wrong if it panics. It reports whether work finished.
func (r *Result) Guard(work func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil {
			function, line := panicSite()
			r.Raise(Outcome{
				Verdict: ImplWrong, Kind: Panic, Cause: "panic in " + function,
				Detail: fmt.Sprintf("panic in %s, line %d: %v", function, line, cause),
			})
		}
	}()
	work()
	return true
}

// panicSite names the innermost function that is neither the runtime nor a helper in package ir.
func panicSite() (function string, line int) {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		name := frame.Function[strings.LastIndexByte(frame.Function, '/')+1:]
		if !more || !strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "ir.") {
			name, _, _ = strings.Cut(name, "-range") // the body of a loop over a function
			return name, frame.Line
		}
	}
}

// Settle ends the judging. Agree stays only if something was compared and all of it agrees, and says how much.
func (r *Result) Settle() {
	if r.Verdict != Agree {
		return
	}
	facts, unequal := 0, ""
	for kind, tally := range r.Facts {
		if !strings.Contains(kind, "/") {
			facts += tally.Total
		}
		if tally.Agreed != tally.Total && (unequal == "" || kind < unequal) {
			unequal = kind
		}
	}
	switch {
	case unequal != "":
		r.Outcome = Outcome{Verdict: Differ, Cause: unequal + " differs", Detail: "the two sides differ in " + unequal}
	case facts == 0 && r.Runs == 0:
		reason := cmp.Or(r.WhyNotExecuted(), "the pipeline emits nothing that can be run or compared")
		r.Outcome = Outcome{Verdict: NotRun, Cause: reason, Detail: reason}
	case facts == 0:
		r.Detail = fmt.Sprintf("%d runs", r.Runs)
	case r.Runs == 0:
		r.Detail = fmt.Sprintf("%d facts, not executed", facts)
	default:
		r.Detail = fmt.Sprintf("%d facts, %d runs", facts, r.Runs)
	}
}

// WhyNotExecuted returns the first reason that a judge gave, or "".
func (r *Result) WhyNotExecuted() string {
	for _, mark := range r.Marks {
		if reason, ok := strings.CutPrefix(mark, notExecuted); ok {
			return reason
		}
	}
	return ""
}
