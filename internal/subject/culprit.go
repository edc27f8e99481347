package subject

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Culprit names the pass that brings in a fault. A crash says where it happened. Otherwise LLVM's optional passes
// are cut off after the nth, in search of the least n with the fault.
func (s Subject) Culprit(ctx context.Context, release *llvm.Release, found *verdict.Result) (string, error) {
	if found.Pass != "" && found.Kind != string(llvm.BrokenOutput) {
		return found.Pass, nil
	}
	s, release = s.Only(found.Function), release.WithPatience(4*reducerPatience)
	var mu sync.Mutex
	names := map[int]string{}
	fails := func(n int) (bool, error) {
		r, err := s.Worst(ctx, release.WithPassLimit(n, func(cmd llvm.Command, pass string) {
			mu.Lock()
			defer mu.Unlock()
			if cmd.Tool == found.Command.Tool && isPartial(cmd) == isPartial(found.Command) {
				names[n] = pass
			}
		}), Thorough)
		return err == nil && r.Verdict == found.Verdict && r.Kind == found.Kind, err
	}
	if always, err := fails(0); always || err != nil {
		return requiredPass(found.Command), err
	}
	const mostPasses = 1 << 20
	good, bad := 0, 0
	for bad != good+1 {
		n := (good + bad) / 2
		if bad == 0 {
			n = max(16, 4*good)
		}
		failed, err := fails(n)
		switch {
		case err != nil || n > mostPasses:
			return "", err
		case failed:
			bad = n
		default:
			good = n
		}
	}
	return cmp.Or(names[bad], requiredPass(found.Command)), nil
}

// isPartial reports whether a command of llc leaves out the start of the pipeline.
func isPartial(cmd llvm.Command) bool {
	return slices.ContainsFunc(cmd.Args, func(arg string) bool {
		name, _ := splitOption(arg)
		return strings.HasPrefix(name, "start-") || name == "run-pass"
	})
}

// requiredPass describes what still runs when every optional pass is off.
func requiredPass(cmd llvm.Command) string {
	if cmd.Tool == "llc" {
		return "instruction selection, or a later pass that cannot be turned off"
	}
	for _, arg := range cmd.Args {
		switch name, value := splitOption(arg); {
		case name == "passes":
			return value
		case value == "" && name != "S" && !strings.HasPrefix(name, "disable-") && !strings.Contains(name, "opaque"):
			return name
		}
	}
	return ""
}
