package preset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// OfCommand makes a preset of a user's own command, and returns the target that the command and the flags give it.
func OfCommand(cmd llvm.Command, flags llvm.Config) (*Preset, llvm.Config) {
	own := configOf(cmd, "", nil)
	rest := llvm.Command{Tool: cmd.Tool}
	for _, arg := range cmd.Args {
		// The target goes into the configuration, from where a reduction can move it into the IR.
		if name, _ := llvm.SplitOption(arg); name != "mtriple" && name != "mcpu" && name != "mattr" {
			rest.Args = append(rest.Args, arg)
		}
	}
	p := &Preset{
		Name: trial.Command, Summary: "a command of opt or llc", Pipelines: []trial.Pipeline{{Command: rest}},
		Triples: []Choice{{"x86_64-unknown-linux-gnu", 1}},
	}
	if cmd.Tool == "opt" {
		p.Triples, p.Recipes = Named("optimizer").Triples, Named("optimizer").Recipes
	}
	return p, llvm.Config{
		Triple: cmp.Or(flags.Triple, own.Triple), CPU: cmp.Or(flags.CPU, own.CPU), Attrs: cmp.Or(flags.Attrs, own.Attrs),
		Flags: flags.Flags,
	}
}

// CommandTrial returns the trial of a module under a user's own command. The module keeps its data layout or its lack
// of one, since a crash may depend on that.
func CommandTrial(m *ir.Module, cmd llvm.Command, flags llvm.Config) trial.Trial {
	p, cfg := OfCommand(cmd, flags)
	if flags.Triple == "" {
		cfg.Triple = cmp.Or(configOf(cmd, m.Triple, nil).Triple, m.Triple)
	}
	m.Triple = cfg.Triple
	return trial.Trial{Component: p.Name, Pipelines: p.Pipelines, Config: cfg, Module: m}
}

var archOfMarch = strings.NewReplacer("x86-64", "x86_64", "arm64", "aarch64", "x86", "i686")

// configOf reads the target, the level and the given switches from a command, each of whose options is one word.
func configOf(cmd llvm.Command, moduleTriple string, switches []Choice) (cfg llvm.Config) {
	march := ""
	for _, arg := range cmd.Args {
		switch name, value := llvm.SplitOption(arg); {
		case name == "mtriple":
			cfg.Triple = value
		case name == "march":
			march = archOfMarch.Replace(value)
		case name == "mcpu":
			cfg.CPU = value
		case name == "mattr":
			cfg.Attrs = strings.TrimPrefix(cfg.Attrs+","+value, ",")
		case name == "data-layout":
			cfg.Layout = value
		case cmd.Tool == "llc" && len(name+value) == 2 && name[0] == 'O':
			cfg.OptLevel = (name + value)[1:]
		case slices.ContainsFunc(switches, func(s Choice) bool { return hasOption([]string{s.Value}, arg) }):
			cfg.Flags = append(cfg.Flags, arg)
		}
	}
	if cfg.Triple == "" && march != "" && !strings.HasPrefix(moduleTriple, march) {
		cfg.Triple = march
	}
	return cfg
}

// loopPasses returns a command's pipeline if it is made of loop passes and their usual companions, which keep analyses
// of loops alive. Anything else in a RUN line is no request to test invalidation.
func loopPasses(cmd llvm.Command) string {
	passes, found := trial.Pipeline{Command: cmd}.Passes(), ""
	for name := range strings.FieldsFuncSeq(passes, func(r rune) bool { return strings.ContainsRune("(), ", r) }) {
		name, _, _ = strings.Cut(name, "<")
		switch {
		case name == "function" || name == "loop" || name == "loop-mssa" || name == "lcssa":
		case name == "indvars" || name == "licm" || name == "simple-loop-unswitch" || strings.HasPrefix(name, "loop-"):
			found = passes
		default:
			return ""
		}
	}
	return found
}
