package llvm

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// UnusableError is a command that a working tool cannot run, whatever the program: an option, pass or CPU is wrong.
type UnusableError struct {
	Release *Release
	Failure *Failure
	// Newer is set if the modelled release takes the command, so that nothing in it is mistyped.
	Newer bool

	advice string
}

func (e *UnusableError) Error() string {
	return fmt.Sprintf("LLVM %s cannot run %s: %s; %s", e.Release.Version, e.Failure.Command, e.Failure.Message, e.advice)
}

// Usable tries the command on an empty module for the triple. A wrong option gives an UnusableError, and a tool that
// is missing, broken or silent any other error.
func (r *Release) Usable(ctx context.Context, cmd Command, triple string) error {
	key := triple + " " + cmd.String()
	if known, ok := r.usable.Load(key); ok {
		err, _ := known.(error)
		return err
	}
	err := r.Plain().usableNow(ctx, cmd, triple)
	if ctx.Err() == nil {
		r.usable.Store(key, err)
	}
	return err
}

func (r *Release) onEmptyModule(ctx context.Context, cmd Command, triple string) (Output, error) {
	return r.run(ctx, cmd, fmt.Appendf(nil, "target triple = %q\n", triple), DefaultPatience)
}

func (r *Release) usableNow(ctx context.Context, cmd Command, triple string) error {
	out, err := r.onEmptyModule(ctx, cmd, triple)
	if err != nil {
		return err
	}
	if len(cmd.Args) == 0 && triple == "" {
		// A build of llc need not have a back end for this machine.
		if out.Failure != nil && !strings.Contains(out.Failure.Message, "unable to get target") {
			return r.brokenTool(cmd.Tool, "fails even on an empty module ("+out.Failure.Message+")")
		}
		return nil
	}
	if out.Failure != nil || !cmd.prints() {
		if err := r.Usable(ctx, Command{Tool: cmd.Tool}, ""); err != nil {
			return err
		}
	}
	unusable := &UnusableError{Release: r, Failure: out.Failure, advice: "check the options"}
	if name, kind := r.mistyped(ctx, cmd, triple, out); name != "" {
		unusable.Failure = &Failure{Kind: Declined, Message: "the target has no " + kind + " " + name, Command: cmd}
		unusable.advice = fmt.Sprintf("llc -mtriple=%s -mcpu=help lists its CPUs and features",
			cmp.Or(cmd.Value("mtriple"), triple, "TRIPLE"))
	} else if out.Failure == nil {
		return nil
	} else if strings.Contains(out.Failure.Message, "pass") {
		unusable.advice = "opt --print-passes lists the passes and their parameters"
	}
	if r.Major < Modelled {
		if newer, err := modelled(); err == nil && newer.Usable(ctx, cmd, triple) == nil {
			unusable.Newer, unusable.advice = true, "that needs a newer release, such as "+newer.Version
		}
	}
	return unusable
}

func (r *Release) brokenTool(tool, how string) error {
	path, _ := r.Tool(tool)
	return fmt.Errorf("%s is broken: it %s; %s", path, how, installHint(r.Major))
}

var unrecognized = regexp.MustCompile(`^'(.*)' is not a recognized (processor|feature)`)

// mistyped returns a CPU or feature that LLVM only warned of. A feature of another release is no typo, and the
// command runs without it.
func (r *Release) mistyped(ctx context.Context, cmd Command, triple string, out Output) (name, kind string) {
	for _, warning := range out.Warnings {
		switch found := unrecognized.FindStringSubmatch(warning); {
		case found == nil:
		case found[2] == "processor":
			return found[1], "CPU"
		case !r.someReleaseHas(ctx, cmp.Or(cmd.Value("mtriple"), triple), cmd.Value("march"), found[1]):
			return found[1], "feature"
		default:
			r.noticeOnce(fmt.Sprintf("LLVM %s ignores the feature %s, which belongs to another release", r.Version, found[1]))
		}
	}
	return "", ""
}

func (r *Release) someReleaseHas(ctx context.Context, triple, arch, feature string) bool {
	key := "feature " + triple + " " + arch + " " + feature
	if known, ok := r.usable.Load(key); ok {
		return known.(bool)
	}
	has := func(other *Release, feature string) bool {
		cmd := Command{Tool: "llc", Args: []string{"-march=" + arch, "-mattr=-" + feature[1:]}}
		out, err := other.onEmptyModule(ctx, cmd, triple)
		return err == nil && out.Failure == nil && !slices.ContainsFunc(out.Warnings, unrecognized.MatchString)
	}
	ratified := strings.Replace(feature, "experimental-", "", 1)
	known := ratified != feature && has(r, ratified) ||
		slices.ContainsFunc(installed(), func(other *Release) bool { return other.Major != r.Major && has(other, feature) })
	r.usable.Store(key, known)
	return known
}

func (r *Release) noticeOnce(text string) {
	if _, said := r.usable.LoadOrStore("notice "+text, nil); !said && r.Notice != nil {
		r.Notice(text)
	}
}
