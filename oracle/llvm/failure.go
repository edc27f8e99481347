package llvm

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// FailureKind says how a run of LLVM failed.
type FailureKind string

// The kinds of failure. The first four are LLVM's fault, if the input was meant to work.
const (
	Crash        FailureKind = "crash"
	Hang         FailureKind = "hang"
	OutOfMemory  FailureKind = "out-of-memory"
	BrokenOutput FailureKind = "broken-output" // LLVM's verifier rejects what LLVM made

	InvalidInput FailureKind = "invalid-input" // LLVM's parser or verifier rejects the input
	Declined     FailureKind = "declined"      // an orderly error, or IR that the release cannot express
)

// Failure describes a run that gave no answer.
type Failure struct {
	Kind FailureKind
	// Message is LLVM's own words, or the signal.
	Message string
	// Signature is the same for two hits of one fault: it leaves out names, numbers and types.
	Signature string
	// FromStack is set if LLVM said nothing, so that the signature comes from the stack's frames.
	FromStack bool
	Pass      string // that was running, if LLVM said
	Function  string // that it was running on, if LLVM said
	Line      int    // of invalid input, if LLVM said
	Log       string // the end of standard error
	Command   Command
}

// IsFault reports whether LLVM died, hung, ran out of memory or broke the IR, as opposed to refusing its input.
func (f *Failure) IsFault() bool { return f.Kind != InvalidInput && f.Kind != Declined }

// isAboutCode reports whether the tool got as far as working on a function, so that its options must be right.
func (f *Failure) isAboutCode() bool {
	return f.IsFault() && f.Function != "" || f.Kind == BrokenOutput
}

var (
	runningPass = regexp.MustCompile(`Running pass ['"](.*?)['"] on (?:function ['"]@?"?(.*?)"?['"]\n)?`)
	parseError  = regexp.MustCompile(`<stdin>:(\d+):\d+: error: (.*)`)
	brokenInput = regexp.MustCompile(`input module is broken|input module cannot be verified|does not verify as correct`)
	brokenIR    = regexp.MustCompile(`Broken (module|function) found|Found \d+ machine code errors`)
	badMachine  = regexp.MustCompile(`\*\*\* Bad machine code: (.*?) \*\*\*`)
	fatalLine   = regexp.MustCompile("LLVM ERROR: (.*)|(Assertion [`'].*' failed)|(.*)\nUNREACHABLE executed")
	diagnostic  = regexp.MustCompile(`error: (?:<unknown>:0:0: )?(.*)`)
	// A verifier's complaint is a sentence at the margin, followed by the values it is about.
	complaint  = regexp.MustCompile(`(?m)^([A-Za-z][^\n%@]{10,})\n(?:\s+\S|ptr |label |i\d+ )`)
	namedFrame = regexp.MustCompile(`(?m)^\s*#?\d+\s+\S+\s+0x[0-9a-f]+ (llvm::[\w:~]+)`)
	lastFrame  = regexp.MustCompile(`(?m)^#?255 `) // of the 256 that LLVM prints at most
	nodeKind   = regexp.MustCompile(`^Cannot select: .*? = ([\w:]+).*`)
	inFunction = regexp.MustCompile(`\(in function: .*\)$|in function \S+ [^:]*\): ` +
		`|(?:in|for|of|on) function (?:'[^']*'|"[^"]*")`)
	// GlobalISel quotes the instruction or the type that it gave up on.
	globalISel = regexp.MustCompile(`^(unable to [a-z -]+|cannot select|instruction is not legal): (.*)`)
	operation  = regexp.MustCompile(`intrinsic\(@([\w.]+)\)|\b(G_[A-Z_]+)|^([a-z]+)(?::| *$)`)
	incidental = regexp.MustCompile(`0x[0-9a-f]+|[%@$][\w.$"-]+|\b(nxv|v)?\d*(i|f|bf)\d+\b|\bt?\d+\b|in function \S+`)
)

const keptLog = 8 << 10

// diagnose reads a failed run. It returns nil for one that succeeded.
func diagnose(cmd Command, ran *proc.Result) *Failure {
	if ran.OK() {
		return nil
	}
	log := string(ran.Stderr[max(0, len(ran.Stderr)-256<<10):])
	f := &Failure{Command: cmd, Log: log[max(0, len(log)-keptLog):]}
	for _, running := range runningPass.FindAllStringSubmatch(log, -1) {
		f.Pass, f.Function = running[1], cmp.Or(running[2], f.Function)
	}
	f.Pass, _, _ = strings.Cut(f.Pass, "(")
	f.classify(ran, log)

	f.Signature = essence(f.Message)
	if f.Pass != "" && f.Kind != BrokenOutput {
		f.Signature += " in " + f.Pass
	}
	return f
}

// essence leaves out of a message the names, numbers and types that differ between two hits of one fault.
func essence(message string) string {
	message = strings.Replace(message, "%llvm.", "llvm.", 1) // an intrinsic's name is no accident
	message = inFunction.ReplaceAllString(message, "")
	if node := nodeKind.FindStringSubmatch(message); node != nil {
		message = "Cannot select " + node[1]
	} else if refusal := globalISel.FindStringSubmatch(message); refusal != nil {
		message = refusal[1] + " " + firstGroup(operation, refusal[2])
	}
	return strings.Join(strings.Fields(incidental.ReplaceAllString(message, "_")), " ")
}

func (f *Failure) classify(ran *proc.Result, log string) {
	parse := parseError.FindStringSubmatch(log)
	switch {
	case ran.Exceeded == proc.OutputLimit:
		f.Kind, f.Message = Declined, "it floods its output"
	case ran.Exceeded == proc.TimeLimit:
		f.Kind, f.Message = Hang, "hang"
	case ran.Exceeded == proc.MemoryLimit || strings.Contains(log, "LLVM ERROR: out of memory"):
		f.Kind, f.Message = OutOfMemory, "out of memory"
	case parse != nil:
		f.Kind, f.Message = InvalidInput, parse[2]
		_, _ = fmt.Sscan(parse[1], &f.Line)
	case brokenInput.MatchString(log):
		f.Kind, f.Message = InvalidInput, cmp.Or(firstGroup(complaint, log), firstLine(log))
	case brokenIR.MatchString(log):
		f.Kind = BrokenOutput
		f.Message = cmp.Or(firstGroup(badMachine, log), lastComplaint(log), "the verifier rejects the output")
	case fatalLine.MatchString(log):
		f.Kind, f.Message = Crash, firstGroup(fatalLine, log)
		// Since LLVM 21 a usage error is reported this way, without a crash.
		if ran.Exit == 1 && !strings.Contains(log, "Stack dump") {
			f.Kind = Declined
		}
	case ran.Signal == syscall.SIGKILL || ran.Signal == syscall.SIGTERM || ran.Signal == syscall.SIGINT:
		f.Kind, f.Message = Declined, "killed from outside by "+ending(ran)
	case ran.Signal != 0 || ran.Exit > 128 || strings.Contains(log, "Stack dump"):
		f.Kind, f.Message, f.FromStack = Crash, ending(ran), true
		if lastFrame.MatchString(log) {
			f.Message += " from a stack overflow" // where the stack ran out is chance
		} else if frame := faultingFrame(log); frame != "" {
			f.Message += " at " + frame
		}
	default:
		f.Kind, f.Message = Declined, cmp.Or(firstGroup(diagnostic, log), firstLine(log), ending(ran))
	}
}

// lastComplaint skips whatever a printing pass wrote before the verifier spoke.
func lastComplaint(log string) string {
	for _, found := range complaint.FindAllStringSubmatch(log, -1) {
		if !strings.HasPrefix(found[1], "Classifying") && !strings.HasPrefix(found[1], "Loop ") {
			return found[1]
		}
	}
	return ""
}

// faultingFrame returns the innermost exported function below the signal handler. Release builds name only those.
func faultingFrame(log string) string {
	for _, frame := range namedFrame.FindAllStringSubmatch(log, -1) {
		if !strings.HasPrefix(frame[1], "llvm::sys::") {
			return strings.TrimPrefix(frame[1], "llvm::")
		}
	}
	return ""
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return cmp.Or(groups[1:]...)
	}
	return ""
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// ending names the signal or exit status. A shell wrapper reports a signal as 128 and its number.
func ending(ran *proc.Result) string {
	switch {
	case ran.Signal != 0:
		return unix.SignalName(ran.Signal)
	case ran.Exit > 128 && unix.SignalName(syscall.Signal(ran.Exit-128)) != "":
		return unix.SignalName(syscall.Signal(ran.Exit - 128))
	}
	return fmt.Sprintf("exit status %d", ran.Exit)
}
