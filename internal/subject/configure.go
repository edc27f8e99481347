package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/registry"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Request is what the user asks of a file.
type Request struct {
	Components []differ.Component
	Named      bool         // the user named the components, so each must run
	Config     llvm.Config  // from flags, which win over the file
	Command    llvm.Command // the user's own, which replaces the components
}

// Of returns one subject for each component and configuration that applies to a file. Each has its own module.
func Of(file *input.File, request Request) ([]Subject, error) {
	header, err := corpus.Parse(file.Path, file.Text)
	if err != nil {
		header = new(corpus.Case) // any other file
	}
	if request.Command.Tool != "" {
		return []Subject{commandSubject(request.Command, file.Variants[0].Module, request.Config, header)}, nil
	}
	if cmd := file.Variants[0].Command; header.Component == registry.CommandName && cmd.Tool != "" && !request.Named {
		return []Subject{commandSubject(cmd, file.Variants[0].Module, request.Config, header)}, nil
	}
	own := func(c differ.Component) bool { return c.Info().Name == header.Component }
	if at := slices.IndexFunc(request.Components, own); at >= 0 && !request.Named {
		request.Components, request.Named = request.Components[at:at+1], true
	}
	var subjects []Subject
	var refusal error
	type key struct {
		module            *ir.Module
		component, config string
	}
	seen := map[key]bool{}
	for _, c := range request.Components {
		for _, variant := range file.Variants {
			cfg := merge(c.Info(), request.Config, header, variant)
			if !request.Named && !c.Applies(cfg, variant.Module) {
				continue
			}
			if cfg, err = c.Configure(cfg); err != nil {
				refusal = err
				continue
			}
			k := key{variant.Module, c.Info().Name, ConfigKey(cfg)}
			if seen[k] {
				continue
			}
			seen[k] = true
			s := Subject{Component: c, Config: cfg, Module: variant.Module.Clone(), Function: header.Function}
			if err := differ.Retarget(s.Module, cfg); err != nil {
				return nil, err
			}
			subjects = append(subjects, s)
		}
	}
	// A file's own commands may crash in a pass that no component covers.
	for _, variant := range file.Variants {
		if cmd := variant.Command; cmd.Tool != "" && !request.Named && !isPartial(cmd) {
			subjects = append(subjects, commandSubject(cmd, variant.Module, request.Config, header))
		}
	}
	if len(subjects) == 0 && request.Named {
		return nil, refusal
	}
	return subjects, nil
}

// ConfigKey is equal for two configurations that differ at most in their data layout.
func ConfigKey(cfg llvm.Config) string { return cfg.Command("llc", cfg.Passes).String() }

// commandSubject splits a command into its target, which a reduction can move into the IR, and the rest.
// The module keeps its data layout or its lack of one, since the crash may depend on that.
func commandSubject(cmd llvm.Command, m *ir.Module, flags llvm.Config, header *corpus.Case) Subject {
	own := FromCommand(cmd, m.Triple, nil)
	rest := llvm.Command{Tool: cmd.Tool}
	for i := 0; i < len(cmd.Args); i++ {
		if name, value := splitOption(cmd.Args[i]); name != "mtriple" && name != "mcpu" && name != "mattr" {
			rest.Args = append(rest.Args, cmd.Args[i])
		} else if !strings.Contains(cmd.Args[i], "=") && value == "" {
			i++
		}
	}
	s := Subject{Component: registry.Command(rest), Module: m.Clone(), Function: header.Function, Config: llvm.Config{
		Triple: cmp.Or(flags.Triple, own.Triple, m.Triple), CPU: cmp.Or(flags.CPU, own.CPU),
		Attrs: cmp.Or(flags.Attrs, own.Attrs), Flags: flags.Flags,
	}}
	s.Module.Triple = s.Config.Triple
	return s
}

func (s Subject) isCommand() bool { return s.Component.Info().Name == registry.CommandName }

// merge takes each setting from the flags, else the RUN line, else the module.
func merge(info differ.Info, flags llvm.Config, header *corpus.Case, variant input.Variant) llvm.Config {
	run := FromCommand(variant.Command, variant.Module.Triple, info.Switches)
	if flags.Triple != "" && run.Triple != "" && !sameArchitecture(flags.Triple, run.Triple) {
		run = llvm.Config{} // its CPU and features belong to another target
	}
	cfg := llvm.Config{
		Triple: cmp.Or(flags.Triple, run.Triple, variant.Module.Triple), CPU: cmp.Or(flags.CPU, run.CPU),
		Attrs: cmp.Or(flags.Attrs, run.Attrs), OptLevel: cmp.Or(flags.OptLevel, run.OptLevel, header.Level),
		Layout: run.Layout,
	}
	if info.TakesPasses {
		cfg.Passes = cmp.Or(flags.Passes, header.Passes, run.Passes)
	}
	// LLVM refuses an option that is given twice.
	for _, flag := range slices.Concat(flags.Flags, header.Flags, run.Flags) {
		name, _ := splitOption(flag)
		if !slices.ContainsFunc(cfg.Flags, func(other string) bool { each, _ := splitOption(other); return each == name }) {
			cfg.Flags = append(cfg.Flags, flag)
		}
	}
	return cfg
}

func sameArchitecture(a, b string) bool {
	a, _, _ = strings.Cut(a, "-")
	b, _, _ = strings.Cut(b, "-")
	return a == b
}

func splitOption(arg string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name, value
}

// FromCommand reads the target, the pipeline and the given switches from a command of opt or llc.
func FromCommand(cmd llvm.Command, moduleTriple string, switches []string) llvm.Config {
	var cfg llvm.Config
	march := ""
	for i, arg := range cmd.Args {
		name, value := splitOption(arg)
		if value == "" && i+1 < len(cmd.Args) && !strings.HasPrefix(cmd.Args[i+1], "-") {
			value, arg = cmd.Args[i+1], arg+"="+cmd.Args[i+1]
		}
		switch {
		case !strings.HasPrefix(arg, "-"):
		case name == "mtriple":
			cfg.Triple = value
		case name == "march":
			march = strings.NewReplacer("x86-64", "x86_64", "arm64", "aarch64", "x86", "i686").Replace(value)
		case name == "mcpu":
			cfg.CPU = value
		case name == "mattr":
			cfg.Attrs = strings.TrimPrefix(cfg.Attrs+","+value, ",")
		case name == "data-layout":
			cfg.Layout = value
		case name == "passes" || name == "p":
			cfg.Passes = transformsIn(value)
		case cmd.Tool == "llc" && len(name+value) == 2 && name[0] == 'O':
			cfg.OptLevel = (name + value)[1:]
		case slices.Contains(switches, name):
			cfg.Flags = append(cfg.Flags, arg)
		}
	}
	if cfg.Triple == "" && march != "" && !strings.HasPrefix(moduleTriple, march) {
		cfg.Triple = march
	}
	return cfg
}

// transformsIn returns a pipeline if it is made of loop passes and their usual companions, which keep analyses
// of loops alive. Anything else in a RUN line is no request to test invalidation.
func transformsIn(pipeline string) string {
	loopPasses := 0
	for name := range strings.FieldsFuncSeq(pipeline, func(r rune) bool { return strings.ContainsRune("(), ", r) }) {
		name, _, _ = strings.Cut(name, "<")
		switch {
		case name == "function" || name == "loop" || name == "loop-mssa" || name == "lcssa":
		case name == "indvars" || name == "licm" || name == "simple-loop-unswitch" || strings.HasPrefix(name, "loop-"):
			loopPasses++
		default:
			return ""
		}
	}
	if loopPasses == 0 {
		return ""
	}
	return pipeline
}
