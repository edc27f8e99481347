package trial

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Pipeline is a tool with its own options. The target and further options come from the trial.
type Pipeline struct {
	llvm.Command
	// Model, if set, has an answer for the place where the pipeline stops.
	Model *facts.Model

	// OldArgs replace Args on the releases before RenamedIn.
	OldArgs   []string
	RenamedIn int
	// Since gives the first release of some of the trial's options. Older ones are run without them.
	Since map[string]int
}

// On returns the command for a configuration and a major release.
func (p Pipeline) On(cfg llvm.Config, major int) llvm.Command {
	args := p.Args
	if major < p.RenamedIn {
		args = p.OldArgs
	}
	if p.Tool == "opt" && !p.has("S", "disable-output") {
		args = append(slices.Clip(args), "-S")
	}
	if passes := p.Passes(); major >= firstWithFixpoint && strings.Contains(passes, "instcombine") {
		args = llvm.Command{Args: args}.Without("passes", "p").With("-passes=" + withoutFixpoint(passes)).Args
	}
	if p.Model != nil && cfg.OptLevel == "0" {
		cfg.OptLevel = "" // the models follow SelectionDAG's optimising path
	}
	cfg.Flags = slices.DeleteFunc(slices.Clone(cfg.Flags), func(flag string) bool {
		name, _ := llvm.SplitOption(flag)
		return major < p.Since[name]
	})
	return cfg.Command(p.Tool, args...)
}

// Since LLVM 18, instcombine on its own aborts on purpose if a second round would change more.
const firstWithFixpoint = 18

var instCombine = regexp.MustCompile(`(^|[(,])instcombine(<([^>]*)>)?`)

func withoutFixpoint(passes string) string {
	if strings.Contains(passes, "verify-fixpoint") {
		return passes
	}
	return strings.ReplaceAll(instCombine.ReplaceAllString(passes, "${1}instcombine<no-verify-fixpoint;$3>"), ";>", ">")
}

func (p Pipeline) has(options ...string) bool {
	return slices.ContainsFunc(p.Args, func(arg string) bool {
		name, _ := llvm.SplitOption(arg)
		return slices.Contains(options, name)
	})
}

// Passes returns the value of opt's -passes.
func (p Pipeline) Passes() string {
	for _, arg := range p.Args {
		if name, value := llvm.SplitOption(arg); name == "passes" || name == "p" {
			return value
		}
	}
	return ""
}

// SkipsStart reports whether llc leaves out the passes that the later ones rely on.
func (p Pipeline) SkipsStart() bool { return p.has("start-before", "start-after", "run-pass") }

func (p Pipeline) emitsCode() bool {
	return p.Tool == "llc" && !p.SkipsStart() && !p.has("stop-before", "stop-after")
}

func (p Pipeline) emitsIR() bool { return p.Tool == "opt" && !p.has("disable-output") }

// isBrief reports whether it is one modelled pass of opt, which takes little longer than reading its input.
func (p Pipeline) isBrief() bool { return p.Model != nil && p.emitsIR() && p.reports() == 0 }

// PrintPass prints scalar evolution.
const PrintPass = "print<scalar-evolution>"

// reports returns how many prints of scalar evolution can be judged: one that comes first is about the input, and
// one that comes last, with every block named, is about the output.
func (p Pipeline) reports() int {
	passes := strings.TrimRight(strings.TrimPrefix(p.Passes(), "function("), ")")
	switch {
	case !strings.HasPrefix(passes, PrintPass):
		return 0
	case p.emitsIR() && strings.HasSuffix(passes, ",instnamer,"+PrintPass) && strings.Count(passes, PrintPass) == 2:
		return 2
	}
	return 1
}
