package preset

import (
	"cmp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Draw picks what a block of generated programs shares, and keeps what the user set. A triple that the user set pins
// the layout, the level and the switches too.
func (p *Preset) Draw(r *gen.Rand, cfg llvm.Config) llvm.Config {
	if cfg.Passes = cmp.Or(cfg.Passes, pick(r, p.Passes)); cfg.Triple != "" {
		return cfg
	}
	if cfg.Triple = pick(r, p.Triples); cfg.CPU != "" || cfg.Attrs != "" {
		cfg.Triple = p.Triples[0].Value // the user's choice may not fit the others
	}
	cfg.OptLevel = cmp.Or(cfg.OptLevel, pick(r, p.Levels))
	t, err := target.New(cfg.Triple, "", "")
	if err == nil && p.OddLayouts > 0 && r.Chance(p.OddLayouts) {
		cfg.Layout = cmp.Or(cfg.Layout, oddLayout(r, t))
	}
	drawn := []string{pick(r, p.Selectors)}
	// GlobalISel refuses every function of a big-endian target.
	refused := drawn[0] == "-global-isel" && err == nil && t.BigEndian()
	if refused || hasOption(cfg.Flags, "-global-isel") || hasOption(cfg.Flags, "-fast-isel") {
		drawn = nil
	}
	for _, s := range p.Switches {
		if s.Weight > 0 && r.Chance(s.Weight) {
			drawn = append(drawn, s.Value)
		}
	}
	cfg.Flags = withOptions(cfg.Flags, drawn...)
	return cfg
}

func pick(r *gen.Rand, choices []Choice) string {
	if len(choices) == 0 {
		return ""
	}
	weights := make([]int, len(choices))
	for i, c := range choices {
		weights[i] = c.Weight
	}
	return choices[r.Weighted(weights...)].Value
}

// withOptions adds those that are not there yet: LLVM refuses an option that is given twice.
func withOptions(flags []string, more ...string) []string {
	flags = slices.Clip(flags)
	for _, flag := range more {
		if flag != "" && !hasOption(flags, flag) {
			flags = append(flags, flag)
		}
	}
	return flags
}

func hasOption(flags []string, flag string) bool {
	name, _ := llvm.SplitOption(flag)
	return slices.ContainsFunc(flags, func(other string) bool {
		each, _ := llvm.SplitOption(other)
		return each == name
	})
}

// oddLayout changes one thing in the target's layout; a later entry overrides an earlier one.
func oddLayout(r *gen.Rand, t *target.Target) string {
	layout := t.DataLayout()
	switch r.Weighted(20, 35, 15, 15, 15) {
	case 0:
		return "E" + layout[1:]
	case 1:
		return layout + gen.Pick(r, "-i64:32-f64:32", "-i32:16-i64:16", "-i16:32-i32:64", "-a:64:64", "-i64:128-v128:32")
	case 2:
		return layout + "-ni:1"
	case 3:
		if t.PointerBits() == 64 {
			return layout + "-p:64:64:64:32"
		}
	}
	if t.PointerBits() == 64 {
		return layout + "-p:32:32"
	}
	return layout + "-p:64:64"
}
