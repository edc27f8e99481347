// Package rvvdiff compares Go's RISC-V memory instructions with those that llc selects, and judges both.
//
// The facts come from selecting exactly the given IR. Only llc's whole pipeline can be accused, by three judges:
// QEMU, a check of vector alignment in the machine IR, and an evaluator of the machine IR for the vendor forms that
// QEMU lacks. Go's selection is evaluated beside the interpreter.
package rvvdiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/rvvgen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// The fact kinds.
const (
	kindAccess = "access"
	kindVector = "access/vector"
)

// Component is the rvv component.
type Component struct{}

// Info describes the component.
func (Component) Info() differ.Info {
	return differ.Info{
		Name: "rvv", Summary: "RISC-V vector and indexed memory lowering",
		Facts: []string{kindAccess, kindVector}, Rules: rvv.Rules(),
		Switches: []string{"target-abi", "code-model", "relocation-model"},
	}
}

// Generator returns the component's generator.
func (Component) Generator() gen.Generator { return rvvgen.Generator{} }

// Configure defaults to riscv64. The default of +v is left to each function, which may name other features.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) {
	cfg.Triple = cmp.Or(cfg.Triple, "riscv64-unknown-linux-gnu")
	_, err := newSelector(cfg)
	return cfg, err
}

// Applies reports whether the target is RISC-V or, if none is named, whether the module has what only this
// component handles.
func (Component) Applies(cfg llvm.Config, m *ir.Module) bool {
	if cfg.Triple != "" {
		return strings.HasPrefix(cfg.Triple, "riscv")
	}
	return slices.ContainsFunc(m.Definitions(), func(f *ir.Func) bool {
		for v := range f.Instrs() {
			if v.Type.IsVector() || v.Op == ir.Store && v.Args[0].Type.IsVector() {
				return true
			}
		}
		return false
	})
}

// Command selects exactly the given IR.
func (Component) Command(cfg llvm.Config, release *llvm.Release) llvm.Command {
	pass := "riscv-isel"
	if release.Major < 16 {
		pass = "amdgpu-isel" // the first selector to be registered lent its name to all
	}
	return cfg.Command("llc", "-start-before="+pass, "-stop-after=finalize-isel", "-simplify-mir")
}

// Show lists the memory instructions that Go selects.
func (Component) Show(m *ir.Module, cfg llvm.Config) (string, error) {
	var text strings.Builder
	selectors := map[string]*rvv.Selector{}
	for _, f := range m.Definitions() {
		own := configFor(cfg, f)
		if selectors[own.Attrs] == nil {
			selector, err := newSelector(own)
			if err != nil {
				return "", err
			}
			selectors[own.Attrs] = selector
		}
		fmt.Fprintf(&text, "name: %s\n%s", f.Name, listing(selectOne(selectors[own.Attrs], f, nil).ourFacts()))
	}
	return text.String(), nil
}

// configFor turns on the vector extension for a function unless it, or the user, chose a CPU or features.
func configFor(cfg llvm.Config, f *ir.Func) llvm.Config {
	if cfg.CPU == "" && cfg.Attrs == "" && !f.Attrs.Has("target-cpu") && !f.Attrs.Has("target-features") {
		cfg.Attrs = "+v"
	}
	return cfg
}

func newSelector(cfg llvm.Config) (*rvv.Selector, error) {
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil {
		return nil, err
	}
	return rvv.NewSelector(t)
}

func selectOne(selector *rvv.Selector, f *ir.Func, trace *rules.Trace) *subject {
	return &subject{Func: f, selection: selector.Select(f, trace), names: ir.NamesOf(f),
		xlen: f.Module.Layout.PointerBits(0)}
}
