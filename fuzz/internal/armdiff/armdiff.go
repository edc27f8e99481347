// Package armdiff is the arm component: it compares the instructions that package arm and llc select, runs Go's
// choice beside the interpreter, and runs llc's machine code under QEMU.
package armdiff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/armgen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/machine"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

const defaultTriple = "armv7a-unknown-linux-gnueabihf"

// Component is the differ.Component.
type Component struct{}

// Info describes the component.
func (Component) Info() differ.Info {
	return differ.Info{
		Name: "arm", Summary: "ARM and Thumb-2 shifted operands, addressing and bit-field extracts",
		Facts: []string{operandFact, operandFolded, addressFact, addressComputed, extractFact}, Rules: arm.Rules(),
	}
}

// Configure defaults to ARMv7-A in A32 state.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) {
	cfg.Triple = cmp.Or(cfg.Triple, defaultTriple)
	t, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil || t.Arch() != target.ARM {
		return cfg, fmt.Errorf("arm needs a 32-bit ARM or Thumb triple, such as %s, not %s", defaultTriple, cfg.Triple)
	}
	return cfg, nil
}

// Applies accepts modules for 32-bit ARM, and those that name no target and have no vectors.
func (c Component) Applies(cfg llvm.Config, m *ir.Module) bool {
	if cfg.Triple != "" {
		_, err := c.Configure(cfg)
		return err == nil
	}
	for _, f := range m.Definitions() {
		for v := range f.Instrs() {
			if v.Type.IsVector() {
				return false
			}
		}
	}
	return true
}

// Command selects instructions for exactly the given IR. At -O0 llc would use another selector, so that level is
// left to execution.
func (Component) Command(cfg llvm.Config, release *llvm.Release) llvm.Command {
	pass := "arm-isel"
	if release.Major < 16 {
		pass = "amdgpu-isel" // the one name that every target's selector had
	}
	if cfg.OptLevel == "0" {
		cfg.OptLevel = ""
	}
	return cfg.Command("llc", "-start-before="+pass, "-stop-after=finalize-isel", "-simplify-mir")
}

// Generator returns the generator of ARM programs.
func (Component) Generator() gen.Generator { return armgen.Generator{} }

// targets derives each function's target once for each set of attributes.
type targets struct {
	base  *target.Target
	cache map[[2]string]*target.Target
}

func newTargets(cfg llvm.Config) (*targets, error) {
	base, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	return &targets{base, map[[2]string]*target.Target{}}, err
}

func (t *targets) of(f *ir.Func) *target.Target {
	key := [2]string{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features")}
	if t.cache[key] == nil {
		t.cache[key] = t.base.ForFunction(key[0], key[1])
	}
	return t.cache[key]
}

// Show lists the instructions that Go selects.
func (Component) Show(m *ir.Module, cfg llvm.Config) (string, error) {
	all, err := newTargets(cfg)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, f := range m.Definitions() {
		selected, err := arm.Select(f, all.of(f), nil)
		if err != nil {
			return "", fmt.Errorf("@%s: %w", f.Name, err)
		}
		text.WriteString(selected.String())
	}
	return text.String(), nil
}

// JudgeGo runs only Go's instructions beside the interpreter. It needs no LLVM.
func (Component) JudgeGo(batch *differ.Batch, results []verdict.Result) {
	all, err := newTargets(batch.Config)
	if err != nil {
		for i := range results {
			results[i].Skip(err.Error(), "")
		}
		return
	}
	_, runs := selectAll(batch, all, results)
	for i := range results {
		results[i].Runs += runs[i]
	}
}

// comparesFacts reports whether the caller cares for anything but LLVM's bugs.
func comparesFacts(batch *differ.Batch) bool { return !batch.Only.BlamesLLVM() }

// selectAll returns Go's answers, nil where it has none, and on how many runs each was checked.
func selectAll(batch *differ.Batch, all *targets, results []verdict.Result) (selected []*arm.Function, runs []int) {
	selected, runs = make([]*arm.Function, len(results)), make([]int, len(results))
	program := interp.NewProgram(batch.Module)
	for i, f := range batch.Funcs {
		r := &results[i]
		r.Guard(func() {
			var unmodelled error
			if selected[i], unmodelled = arm.Select(f, all.of(f), &r.Rules); unmodelled != nil {
				r.Skip(unmodelled.Error(), "")
			} else if comparesFacts(batch) {
				runs[i] = checkSelection(program, selected[i], batch.Thorough, r)
			}
		})
	}
	return selected, runs
}

// Judge compares, checks Go's answer, and executes LLVM's.
func (c Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	all, err := newTargets(batch.Config)
	if err != nil {
		return err
	}
	selected, _ := selectAll(batch, all, results)
	if comparesFacts(batch) {
		if err := c.compareAll(ctx, batch, selected, results); err != nil {
			return err
		}
	}
	if batch.Only == verdict.Differ {
		// Execution is most of the cost of a step. The reducer has its result judged in full, and keeps it as a bug
		// if it has become one.
		return nil
	}
	reports, err := machine.Judge(ctx, batch, batch.Funcs)
	if err != nil {
		return err
	}
	for i, report := range reports {
		if f := batch.Funcs[i]; report.Runs > 0 && flushesFloats(f, all, map[*ir.Func]bool{}) {
			report = machine.Report{NotExecuted: flushesReason}
		} else if report.Wrong != nil {
			name(report.Wrong, suspect{f, selected[i], all.of(f).IsThumb()}, batch.Release.Major, &results[i])
		}
		report.Apply(&results[i])
	}
	return nil
}

func (c Component) compareAll(
	ctx context.Context, batch *differ.Batch, selected []*arm.Function, results []verdict.Result,
) error {
	job := llvm.Job{Command: c.Command(batch.Config, batch.Release), Funcs: batch.Funcs}
	parts, err := batch.Release.RunBatch(ctx, job)
	if err != nil {
		return err
	}
	position := make(map[*ir.Func]int, len(batch.Funcs))
	for i, f := range batch.Funcs {
		position[f] = i
	}
	for _, part := range parts {
		if failure := part.Failure; failure != nil {
			// Only the whole pipeline can accuse LLVM: the selector alone lacks what earlier passes expand.
			if r := &results[position[part.Funcs[0]]]; failure.IsFault() {
				r.Skip("instruction selection fails without the passes before it", failure.Message)
			} else {
				r.Failed(failure)
			}
			continue
		}
		functions, err := mir.Parse(string(part.Stdout))
		if err != nil {
			return fmt.Errorf("reading the MIR of LLVM %s: %w", batch.Release.Version, err)
		}
		byName := make(map[string]*mir.Function, len(functions))
		for _, f := range functions {
			byName[f.Name] = f
		}
		for _, f := range part.Funcs {
			r, theirs := &results[position[f]], byName[f.Name]
			if theirs == nil && len(functions) == len(part.Funcs) {
				theirs = functions[slices.Index(part.Funcs, f)] // a numbered function
			}
			switch {
			case theirs == nil:
				r.Skip("llc emits no code for it", "")
			case f.Attrs.Has("optnone"):
				r.Skip("an optnone function goes to another selector", "")
			default:
				compare(selected[position[f]], decode(theirs), batch.Explain, r)
			}
		}
	}
	return nil
}
