// Package mvediff compares package mve with LLVM's MVE gather and scatter lowering.
//
// Two judges decide who is wrong. Each side's output must refine its input in the interpreter, and the code that
// llc emits must give the interpreter's results on an emulated Cortex-M55.
package mvediff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/mvegen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/mve"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Component implements differ.Component.
type Component struct{}

const defaultTriple = "thumbv8.1m.main-none-eabi"

// Info describes the component.
func (Component) Info() differ.Info {
	return differ.Info{
		Name: "mve", Summary: "MVE gather and scatter lowering", Facts: []string{offsetsFact, accessFact},
		Rules: mve.Rules(), Switches: []string{"tail-predication", "float-abi"},
	}
}

// Configure turns MVE on, unless the user's CPU or features have a say about it.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) {
	cfg.Triple = cmp.Or(cfg.Triple, defaultTriple)
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil {
		return cfg, err
	}
	if !t.IsThumb() {
		return cfg, fmt.Errorf("mve needs a Thumb target such as %s, not %s", defaultTriple, cfg.Triple)
	}
	if !t.Has("mve") && !strings.Contains(cfg.Attrs, "mve") {
		if cfg.CPU != "" && cfg.CPU != "generic" && !t.Has("v8.1m.main") {
			return cfg, fmt.Errorf("mve needs a CPU that has MVE, such as cortex-m55, not %s", cfg.CPU)
		}
		// Each function can add +mve.fp, but none could take it away.
		cfg.Attrs = strings.TrimPrefix(cfg.Attrs+",+mve", ",")
	}
	return cfg, nil
}

// Applies reports whether the module is for a core with MVE, or names no target and has a gather or scatter.
func (Component) Applies(cfg llvm.Config, m *ir.Module) bool {
	t, err := target.New(cmp.Or(cfg.Triple, m.Triple, defaultTriple), cfg.CPU, cfg.Attrs)
	if err != nil || !t.IsThumb() {
		return false
	}
	return slices.ContainsFunc(m.Definitions(), func(f *ir.Func) bool {
		own := t.ForFunction(f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"))
		unspecified := own.CPU() == "" && own.Attrs() == "" && own.Has("v8.1m.main") && m.Layout.PointerBits(0) == 32
		return own.Has("mve") || unspecified && hasAccess(f)
	})
}

// Command runs the pass alone. It has no name in the new pass manager.
func (Component) Command(cfg llvm.Config, _ *llvm.Release) llvm.Command {
	return cfg.Command("opt", "-S", "--arm-mve-gather-scatter-lowering")
}

// Show returns the module after Go's lowering.
func (Component) Show(m *ir.Module, cfg llvm.Config) (string, error) {
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil {
		return "", err
	}
	for _, f := range m.Definitions() {
		lower(f, t, nil)
	}
	return m.String(), nil
}

// Generator returns the generator of vector loops.
func (Component) Generator() gen.Generator { return mvegen.Generator{} }

// lower runs Go's pass on the function as LLVM will see it. The pass depends on the order of use lists, and LLVM's
// come from reading text, whereas a generated or reduced function has them in the order of its making.
func lower(f *ir.Func, t *target.Target, trace *rules.Trace) {
	defined := make([]bool, f.NumValues())
	var forward, backward []ir.Use
	for v := range f.Instrs() {
		for i, arg := range v.Args {
			if arg.IsInstr() && !defined[arg.ID] {
				forward = append(forward, ir.Use{User: v, Index: i})
			} else if !arg.IsConstant() {
				backward = append(backward, ir.Use{User: v, Index: i})
			}
		}
		defined[v.ID] = true
	}
	// A parser patches the forward references when it meets the definition, the last of them first.
	slices.Reverse(forward)
	for _, use := range append(forward, backward...) {
		use.User.SetArg(use.Index, use.User.Args[use.Index])
	}
	mve.Lower(f, t, trace)
}
