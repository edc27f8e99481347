package preset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Request is what the user asks of a file.
type Request struct {
	// Named are the components that the user named. Without any, all that apply are run.
	Named   []*Preset
	Config  llvm.Config  // from flags, which win over the file
	Command llvm.Command // the user's own, which replaces the components
}

// Variant is one way to run a file: one for each command of its RUN lines, or a single one without a command.
type Variant struct {
	Module  *ir.Module   // variants may share one
	Command llvm.Command // safe to run; its Tool is empty if the file names none
}

// Trials returns one trial for each component and configuration that applies to a file. Each has its own module. The
// header is empty unless the file is a stored case, which runs only its own component.
func (q Request) Trials(header *corpus.Case, variants []Variant) ([]trial.Trial, error) {
	trials, err := q.trials(header, variants)
	for i := range trials {
		if header.Function != "" {
			trials[i].Functions = []string{header.Function}
		}
	}
	return trials, err
}

func (q Request) trials(header *corpus.Case, variants []Variant) (trials []trial.Trial, refusal error) {
	first, own := variants[0], Named(header.Component)
	switch {
	case q.Command.Tool != "":
		return []trial.Trial{CommandTrial(first.Module.Clone(), q.Command, q.Config)}, nil
	case q.Named != nil && !slices.Equal(q.Named, []*Preset{own}) || header.Component == "":
	case first.Command.Tool != "" && (own == nil || own.Pipelines[0].Model == nil):
		t := CommandTrial(first.Module.Clone(), first.Command, q.Config)
		t.Component = header.Component
		return []trial.Trial{t}, nil
	case own != nil:
		q.Named = []*Preset{own}
	}
	type key struct {
		module *ir.Module
		trial  string
	}
	seen := map[key]bool{}
	add := func(t trial.Trial, v Variant) {
		if k := (key{v.Module, t.Key()}); !seen[k] {
			seen[k], trials = true, append(trials, t)
		}
	}
	presets := q.Named
	if presets == nil {
		presets = all
	}
	for _, p := range presets {
		for _, v := range variants {
			cfg := p.merge(q.Config, header, v)
			if q.Named == nil && !p.applies(cfg, v) {
				continue
			}
			t, err := p.Trial(v.Module.Clone(), cfg)
			switch {
			case err != nil:
				refusal = err
				continue
			case header.Run != "" && header.Findings != nil:
				t.Config.Attrs = cfg.Attrs // a finding has lost the features that it does not need, and may need that
			default:
				p.addDefaultFeatures(t)
			}
			add(t, v)
		}
	}
	for _, v := range variants {
		if q.Named == nil && v.Command.Tool != "" && !(trial.Pipeline{Command: v.Command}).SkipsStart() {
			add(CommandTrial(v.Module.Clone(), v.Command, q.Config), v)
		}
	}
	if trials != nil || q.Named == nil {
		refusal = nil
	}
	return trials, refusal
}

// merge takes each setting from the flags, else the header, else the RUN line, else the module.
func (p *Preset) merge(flags llvm.Config, header *corpus.Case, v Variant) llvm.Config {
	run := configOf(v.Command, v.Module.Triple, slices.Concat(p.Switches, p.Selectors))
	if flags.Triple != "" && run.Triple != "" && !trial.SameArchitecture(flags.Triple, run.Triple) {
		run = llvm.Config{} // its CPU and features belong to another target
	}
	return llvm.Config{
		Triple: cmp.Or(flags.Triple, run.Triple, v.Module.Triple), CPU: cmp.Or(flags.CPU, run.CPU),
		Attrs: cmp.Or(flags.Attrs, run.Attrs), OptLevel: cmp.Or(flags.OptLevel, run.OptLevel, header.Level),
		Layout: run.Layout, Passes: cmp.Or(flags.Passes, header.Passes, loopPasses(v.Command)),
		Flags: withOptions(nil, slices.Concat(flags.Flags, header.Flags, run.Flags)...),
	}
}

func (p *Preset) addDefaultFeatures(t trial.Trial) {
	if p.DefaultFeatures == "" || t.Config.CPU != "" || t.Config.Attrs != "" {
		return
	}
	for _, f := range t.Module.Definitions() {
		if !f.Attrs.Has("target-cpu") && !f.Attrs.Has("target-features") {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "target-features", Value: p.DefaultFeatures, Quoted: true})
		}
	}
}

// content is a kind of module.
type content uint8

const (
	anything content = iota
	nothing
	scalars // it has no vectors
	vectors
	gathers // or scatters
)

func (c content) describes(m *ir.Module) bool {
	hasVectors, hasGathers := false, false
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			hasVectors = hasVectors || v.Type.IsVector() || v.Op == ir.Store && v.Args[0].Type.IsVector()
			name := v.Intrinsic()
			hasGathers = hasGathers || strings.HasSuffix(name, ".gather") || strings.HasSuffix(name, ".scatter")
		}
	}
	return [...]bool{anything: true, scalars: !hasVectors, vectors: hasVectors, gathers: hasGathers}[c]
}

// applies reports whether to run the preset on a file when the user named none.
func (p *Preset) applies(cfg llvm.Config, v Variant) bool {
	if p.Pipelines[0].Model == nil && v.Command.Tool != "" {
		return false // the file says how it wants to be compiled
	}
	if p.Archs == nil {
		return true
	}
	m := v.Module
	t, err := target.New(cmp.Or(cfg.Triple, p.Triples[0].Value), cfg.CPU, cfg.Attrs)
	switch {
	case err != nil:
		return false
	case cfg.Triple == "" && m.Layout.Text != "" &&
		(m.Layout.PointerBits(0) != t.PointerBits() || m.Layout.BigEndian != t.BigEndian()):
		return false
	case p.Needs == "":
		return cfg.Triple != "" || p.Suits.describes(m)
	}
	suits := p.Suits.describes(m)
	return slices.ContainsFunc(m.Definitions(), func(f *ir.Func) bool {
		own := t.ForFunction(f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"))
		return own.Has(p.Needs) || own.CPU() == "" && own.Attrs() == "" && own.Has(p.NeedsBase) && suits
	})
}
