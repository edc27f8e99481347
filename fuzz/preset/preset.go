// Package preset holds the components as data, and makes trials of them: for generated programs and for files.
package preset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Preset is a component: programs, targets and pipelines that belong together.
type Preset struct {
	Name, Summary string
	// Recipes name its kinds of program. Without names it takes all that the target allows.
	Recipes []string
	// RecipesFor replaces them for some of the Passes.
	RecipesFor map[string][]string
	// Pipelines all run on each program. The first may have a Go model.
	Pipelines []trial.Pipeline
	// Around, if set, lets the user name passes: they go in for its %s, and opt runs that as the only pipeline.
	Around string

	// Archs are those that it serves; none stands for all.
	Archs []target.Arch
	// Needs is a feature that it turns on, which only a CPU with NeedsBase can have.
	Needs, NeedsBase string
	// DefaultFeatures go to a file's functions where nobody chose a CPU or features.
	DefaultFeatures string
	// Suits tells which modules that name no target it takes unasked.
	Suits content

	// A block of generated programs draws one of each. The first triple is also the default.
	Triples, Levels, Selectors, Passes []Choice
	// Switches are drawn each on its own, by their percentage. They are also taken over from a file's RUN line.
	Switches []Choice
	// OddLayouts is the percentage of blocks with an unusual data layout.
	OddLayouts int
}

// Choice is a value with its odds.
type Choice struct {
	Value  string
	Weight int
}

// All returns every component.
func All() []*Preset { return slices.Clone(all) }

// Names returns the names of all components.
func Names() (names []string) {
	for _, p := range all {
		names = append(names, p.Name)
	}
	return names
}

// Named returns the component with the name, or nil.
func Named(name string) *Preset {
	if at := slices.Index(Names(), name); at >= 0 {
		return all[at]
	}
	return nil
}

// Select returns the components with the names, in the order of All; no names select all.
func Select(names ...string) ([]*Preset, error) {
	for _, name := range names {
		if Named(name) == nil {
			return nil, fmt.Errorf("no component is called %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	return slices.DeleteFunc(All(), func(p *Preset) bool { return len(names) > 0 && !slices.Contains(names, p.Name) }), nil
}

// RecipesOf names the kinds of program for a configuration's passes.
func (p *Preset) RecipesOf(passes string) []string {
	if recipes := p.RecipesFor[passes]; recipes != nil {
		return recipes
	}
	return p.Recipes
}

// Trial returns a trial of a module, which it retargets. The error says why the preset cannot serve the target.
func (p *Preset) Trial(m *ir.Module, cfg llvm.Config) (trial.Trial, error) {
	cfg, err := p.Configure(cfg)
	if err != nil {
		return trial.Trial{}, err
	}
	t := trial.Trial{Component: p.Name, Pipelines: p.Pipelines, Config: cfg, Module: m}
	if cfg.Passes != "" {
		passes := "-passes=" + fmt.Sprintf(p.Around, runnable(cfg.Passes))
		t.Pipelines = []trial.Pipeline{{Command: opt(passes, "-S"), Model: p.Pipelines[0].Model}}
	}
	return t, t.Retarget()
}

// Configure fills in the default triple, and the feature that the preset needs. The error says why it cannot serve
// the target.
func (p *Preset) Configure(cfg llvm.Config) (llvm.Config, error) {
	example := p.Triples[0].Value
	if cfg.Triple = cmp.Or(cfg.Triple, example); p.Around == "" {
		cfg.Passes = ""
	}
	if p.Archs != nil {
		t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
		switch {
		case err != nil || !slices.Contains(p.Archs, t.Arch()) || p.Needs != "" && !t.Has(p.NeedsBase) && cfg.CPU == "":
			return cfg, fmt.Errorf("%s needs a triple such as %s, not %s", p.Name, example, cfg.Triple)
		case p.Needs == "" || t.Has(p.Needs) || strings.Contains(cfg.Attrs, p.Needs):
		case !t.Has(p.NeedsBase):
			return cfg, fmt.Errorf("%s needs a CPU that can have +%s, not %s", p.Name, p.Needs, cfg.CPU)
		default:
			// Each function can add to the feature, but none could take it away.
			cfg.Attrs = strings.TrimPrefix(cfg.Attrs+",+"+p.Needs, ",")
		}
	}
	if model := p.Pipelines[0].Model; model != nil {
		_, err := model.Open(cfg)
		return cfg, err
	}
	return cfg, nil
}

// Facts returns the kinds of fact and the rules of its model, if it has one.
func (p *Preset) Facts() (kinds, rules []string) {
	if p != nil && p.Pipelines[0].Model != nil {
		return p.Pipelines[0].Model.Kinds, p.Pipelines[0].Model.Rules
	}
	return nil, nil
}

var (
	bareLICM   = regexp.MustCompile(`^(licm|lnicm)(<.*>)?$`)
	nestedLICM = regexp.MustCompile(`^loop(\(.*\b(licm|lnicm)\b.*)`)
)

// runnable gives LICM the MemorySSA without which opt aborts on purpose.
func runnable(passes string) string {
	var list []string
	depth, start := 0, 0
	for i, c := range passes + "," {
		switch {
		case c == '(' || c == '<':
			depth++
		case c == ')' || c == '>':
			depth--
		case c == ',' && depth <= 0 || i == len(passes):
			pass := bareLICM.ReplaceAllString(passes[start:i], "loop-mssa($0)")
			list, start = append(list, nestedLICM.ReplaceAllString(pass, "loop-mssa$1")), i+1
		}
	}
	return strings.Join(list, ",")
}
