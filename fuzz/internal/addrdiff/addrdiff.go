// Package addrdiff compares the addressing modes that Go and CodeGenPrepare give each access, and has the
// interpreter judge whether each side's whole output refines the input.
package addrdiff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrgen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/refine"
	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Component implements differ.Component.
type Component struct{}

// Info describes the component.
func (Component) Info() differ.Info {
	return differ.Info{
		Name: "addrmode", Summary: "address sinking in CodeGenPrepare", Facts: []string{"mode"}, Rules: addrmode.Rules(),
		Switches: []string{
			"addr-sink-using-gep", "addr-sink-new-phis", "addr-sink-new-select", "addr-sink-combine-base-reg",
			"addr-sink-combine-scaled-reg", "addr-sink-combine-base-gv", "addr-sink-combine-base-offs",
			"disable-complex-addr-modes", "cgp-max-address-users-to-scan", "cgp-split-large-offset-gep",
			"cgp-type-promotion-merge", "cgp-optimize-phi-types", "cgp-icmp-eq2icmp-st", "cgpp-huge-func",
			"disable-cgp-branch-opts", "disable-cgp-select2branch", "disable-cgp-delete-phis", "disable-preheader-prot",
			"disable-cgp-ext-ld-promotion", "stress-cgp-ext-ld-promotion", "enable-andcmp-sinking", "force-split-store",
			"stress-cgp-store-extract", "relocation-model",
		},
	}
}

// Configure defaults to x86-64, whose modes are the richest.
func (Component) Configure(cfg llvm.Config) (llvm.Config, error) {
	cfg.Triple = cmp.Or(cfg.Triple, addrgen.Triples()[0])
	_, err := newSinker(cfg)
	return cfg, err
}

// Applies reports whether the target is known and the module has an access.
func (c Component) Applies(cfg llvm.Config, m *ir.Module) bool {
	if _, err := c.Configure(cfg); err != nil {
		return false
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if isAccess(v) {
				return true
			}
		}
	}
	return false
}

// Command runs CodeGenPrepare alone. The new pass manager has it from LLVM 18 on.
func (Component) Command(cfg llvm.Config, release *llvm.Release) llvm.Command {
	unknown := func(flag string) bool { return release.Major < introduced(flag) }
	cfg.Flags = slices.DeleteFunc(slices.Clone(cfg.Flags), unknown)
	if release.Major < 18 {
		return cfg.Command("opt", "-S", "-codegenprepare")
	}
	return cfg.Command("opt", "-S", "-passes=require<profile-summary>,function(codegenprepare)")
}

// introduced returns the first release that knows a flag. Older ones are run without it.
func introduced(flag string) int {
	name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return map[string]int{"cgpp-huge-func": 16, "cgp-max-address-users-to-scan": 17, "disable-cgp-delete-phis": 18}[name]
}

// Generator returns the program generator.
func (Component) Generator() gen.Generator { return addrgen.Generator{} }

// Show returns the module as Go transforms it.
func (Component) Show(m *ir.Module, cfg llvm.Config) (string, error) {
	s, err := newSinker(cfg)
	if err != nil {
		return "", err
	}
	for _, f := range m.Definitions() {
		addrmode.Run(f, s.targetOf(f), s.options, nil)
	}
	return m.String(), nil
}

// sinker is Go's side under one configuration.
type sinker struct {
	base    *target.Target
	options addrmode.Options
	targets map[[2]string]*target.Target // by CPU and features
}

func newSinker(cfg llvm.Config) (*sinker, error) {
	base, err := target.New(cfg.Triple, cfg.CPU, cfg.Attrs)
	if err != nil {
		return nil, err
	}
	options, err := addrmode.ParseOptions(cfg.Flags)
	return &sinker{base, options, map[[2]string]*target.Target{}}, err
}

func (s *sinker) targetOf(f *ir.Func) *target.Target {
	key := [2]string{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features")}
	if s.targets[key] == nil {
		s.targets[key] = s.base.ForFunction(key[0], key[1])
	}
	return s.targets[key]
}

// Judge runs both sides, compares their modes and checks both outputs against the input.
func (c Component) Judge(ctx context.Context, batch *differ.Batch, results []verdict.Result) error {
	subjects, err := runGo(batch, results)
	if err != nil {
		return err
	}
	if err := c.askLLVM(ctx, batch, subjects); err != nil {
		return err
	}
	if batch.Only == verdict.LLVMCrash {
		return nil
	}
	checker := newChecker(batch)
	for i := range subjects {
		if s := &subjects[i]; s.theirs != nil {
			s.compareModes(batch.Explain)
			s.execute(checker, batch.Only)
		}
	}
	return nil
}

// JudgeGo checks only that Go's outputs refine their inputs. It needs no LLVM.
func (Component) JudgeGo(batch *differ.Batch, results []verdict.Result) {
	subjects, err := runGo(batch, results)
	if err != nil {
		for i := range results {
			results[i].Skip("the target is not supported", err.Error())
		}
	}
	checker := newChecker(batch)
	for i := range subjects {
		if s := &subjects[i]; s.ours != nil {
			source := checker.Source(s.input.f)
			s.result.Runs = s.checkGo(source)
			source.Release()
		}
	}
}

func newChecker(batch *differ.Batch) *refine.Checker {
	checker := refine.New(batch)
	checker.Options.AtomicStores = true
	return checker
}

// runGo transforms a copy of each function.
func runGo(batch *differ.Batch, results []verdict.Result) ([]subject, error) {
	sinker, err := newSinker(batch.Config)
	if err != nil {
		return nil, err
	}
	ours := ir.ExtractAlone(batch.Funcs...)
	subjects := make([]subject, len(results))
	for i, f := range batch.Funcs {
		s, g := &subjects[i], ours.Funcs[i]
		if slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return b.AddressTaken }) {
			g = ir.ExtractAlone(f).Funcs[0] // moving a block's address searches the whole module
		}
		s.result, s.input = &results[i], relate(f, valuesByID(f), ownID)
		s.huge = sinker.options.HugeBlocks != nil
		if s.result.Guard(func() { s.hazards = addrmode.Run(g, sinker.targetOf(g), sinker.options, &s.result.Rules) }) {
			s.ours = relate(g, s.input.values, ownID)
		}
	}
	return subjects, nil
}

// foreseenHangPatience is all that a campaign pays for a hang that is foreseen. It reports none before that has
// come back alone, with more patience.
const foreseenHangPatience = 120 * time.Millisecond

// askLLVM fills in each subject's theirs, or its failure. A function on which LLVM is expected to fail runs alone,
// which spares the batch a bisection.
func (c Component) askLLVM(ctx context.Context, batch *differ.Batch, subjects []subject) error {
	var labels labeller
	defer labels.restore()
	groups := [][]*ir.Func{nil}
	byFunc := make(map[*ir.Func]*subject, len(subjects))
	for i := range subjects {
		f := batch.Funcs[i]
		labels.label(f)
		subjects[i].major = batch.Release.Major
		if byFunc[f] = &subjects[i]; subjects[i].mayFail(breaksIR, hangs) {
			groups = append(groups, []*ir.Func{f})
		} else {
			groups[0] = append(groups[0], f)
		}
	}
	for i, group := range groups {
		release := batch.Release
		if i > 0 && len(subjects) > 1 && !batch.Thorough && byFunc[group[0]].mayFail(hangs) {
			release = release.WithPatience(foreseenHangPatience)
		}
		parts, err := release.RunBatch(ctx, llvm.Job{Command: c.Command(batch.Config, batch.Release), Funcs: group})
		if err != nil {
			return err
		}
		for _, part := range parts {
			if part.Failure != nil {
				byFunc[part.Funcs[0]].failed(part.Failure)
				continue
			}
			output, err := batch.Release.Read(part.Stdout)
			if err != nil {
				return err
			}
			for _, f := range part.Funcs {
				g, s := output.Func(f.Name), byFunc[f]
				if g == nil || g.IsDeclaration() {
					return fmt.Errorf("the output of opt lacks @%s", f.Name)
				}
				s.theirs = relate(g, s.input.values, labelOf)
			}
		}
	}
	labels.restore()
	for i := range subjects {
		if theirs := subjects[i].theirs; theirs != nil {
			theirs.unlabel()
		}
	}
	return nil
}
