package preset

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/addrmode"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/arm"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/mve"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func opt(args ...string) llvm.Command { return llvm.Command{Tool: "opt", Args: args} }

var wholeLLC = trial.Pipeline{Command: llvm.Command{Tool: "llc"}}

// selection selects instructions for exactly the given IR. Before LLVM 16 every target's selector had one name.
func selection(pass string) trial.Pipeline {
	from := func(pass string) []string {
		return []string{"-start-before=" + pass, "-stop-after=finalize-isel", "-simplify-mir"}
	}
	return trial.Pipeline{
		Command: llvm.Command{Tool: "llc", Args: from(pass)}, OldArgs: from("amdgpu-isel"), RenamedIn: 16,
	}
}

func modelled(p trial.Pipeline, model *facts.Model) trial.Pipeline {
	p.Model = model
	return p
}

// selectors are SelectionDAG, GlobalISel and FastISel.
var selectors = []Choice{{"", 60}, {"-global-isel", 25}, {"-fast-isel", 15}}

// backEnd weighs the recipes for a whole back end, by naming some more than once. The programs of floats and widths
// cost least, and meet the most bugs.
var backEnd = slices.Concat(
	times(6, "integers"), times(7, "floats"), times(7, "widths"), times(4, "vectors"), times(3, "calls"),
	[]string{"shifts", "loops", "addresses", "gathers", "vector-memory"},
)

func times(n int, recipe string) []string { return slices.Repeat([]string{recipe}, n) }

// layouts change how code reaches its data and its callees.
var layouts = []Choice{
	{"-relocation-model=pic", 12}, {"-code-model=large", 3}, {"-enable-ipra", 4}, {"-enable-machine-outliner", 4},
}

var all = []*Preset{
	{
		Name: "scev", Summary: "scalar evolution: recurrences, no-wrap flags, ranges, exit values and loop counts",
		Recipes:   []string{"loops"},
		Pipelines: []trial.Pipeline{{Command: opt("-passes="+trial.PrintPass, "-disable-output"), Model: &scev.Model}},
		// Everything is named before the second print, since a count does not say which numbered block it is about.
		Around:  "function(" + trial.PrintPass + ",%s,instnamer," + trial.PrintPass + ")",
		Triples: []Choice{{"x86_64-linux-gnu", 70}, {"aarch64-linux-gnu", 10}, {"armv7-linux-gnueabihf", 20}},
	},
	{
		Name: "addrmode", Summary: "address sinking in CodeGenPrepare",
		Recipes: []string{"addresses"},
		Pipelines: []trial.Pipeline{{
			Command: opt("-S", "-passes=require<profile-summary>,function(codegenprepare)"), Model: &addrmode.Model,
			OldArgs: []string{"-S", "-codegenprepare"}, RenamedIn: 18,
			Since: map[string]int{"cgpp-huge-func": 16, "cgp-max-address-users-to-scan": 17, "disable-cgp-delete-phis": 18},
		}},
		Triples: []Choice{
			{"x86_64-linux-gnu", 30}, {"aarch64-linux-gnu", 22}, {"armv7a-linux-gnueabihf", 14},
			{"thumbv7a-linux-gnueabihf", 12}, {"riscv32-linux-gnu", 10}, {"riscv64-linux-gnu", 12},
		},
		OddLayouts: 20,
		Switches: []Choice{
			{"-addr-sink-new-phis", 25}, {"-addr-sink-using-gep=0", 10}, {"-addr-sink-new-select=0", 4},
			{"-disable-complex-addr-modes", 2}, {"-addr-sink-combine-base-reg=0", 3}, {"-addr-sink-combine-scaled-reg=0", 3},
			{"-addr-sink-combine-base-gv=0", 3}, {"-addr-sink-combine-base-offs=0", 3},
			{"-cgp-max-address-users-to-scan=3", 4}, {"-cgp-split-large-offset-gep=0", 4}, {"-cgpp-huge-func=0", 12},
			{"-disable-cgp-branch-opts", 4}, {"-disable-cgp-select2branch", 4}, {"-disable-cgp-delete-phis", 4},
			{"-disable-preheader-prot", 4}, {"-disable-cgp-ext-ld-promotion", 4}, {"-cgp-type-promotion-merge=0", 4},
			{"-enable-andcmp-sinking=0", 4}, {"-relocation-model=pic", 8}, {"-stress-cgp-ext-ld-promotion", 3},
			{"-cgp-icmp-eq2icmp-st", 4}, {"-force-split-store", 3}, {"-stress-cgp-store-extract", 3},
			{"-cgp-optimize-phi-types", 0},
		},
	},
	{
		Name: "arm", Summary: "ARM and Thumb-2 shifted operands, addressing and bit-field extracts",
		Recipes:   []string{"shifts"},
		Pipelines: []trial.Pipeline{modelled(selection("arm-isel"), &arm.Model), wholeLLC},
		Archs:     []target.Arch{target.ARM}, Suits: scalars,
		Triples: []Choice{
			{"armv7a-unknown-linux-gnueabihf", 22}, {"armv7a-unknown-none-eabi", 22},
			{"thumbv7a-unknown-linux-gnueabihf", 13}, {"thumbv7a-unknown-none-eabi", 13},
			{"armv8a-unknown-linux-gnueabihf", 3}, {"armv8a-unknown-none-eabi", 2},
			{"thumbv8a-unknown-linux-gnueabihf", 2}, {"thumbv8a-unknown-none-eabi", 3},
			{"thumbv7m-unknown-none-eabi", 10}, {"armv6-unknown-none-eabi", 10},
		},
		Levels: []Choice{{"", 58}, {"3", 24}, {"1", 11}, {"0", 7}},
	},
	{
		Name: "mve", Summary: "MVE gather and scatter lowering",
		Recipes: []string{"gathers"},
		// The pass has no name in the new pass manager.
		Pipelines: []trial.Pipeline{{Command: opt("-S", "--arm-mve-gather-scatter-lowering"), Model: &mve.Model}, wholeLLC},
		Archs:     []target.Arch{target.ARM}, Suits: gathers, Needs: "mve", NeedsBase: "v8.1m.main",
		Triples:  []Choice{{"thumbv8.1m.main-none-eabi", 1}, {"thumbv8.1m.main-none-eabihf", 1}},
		Levels:   []Choice{{"2", 3}, {"3", 3}, {"1", 1}, {"0", 1}},
		Switches: []Choice{{"-tail-predication", 0}, {"-float-abi", 0}},
	},
	{
		Name: "rvv", Summary: "RISC-V vector and indexed memory lowering",
		Recipes:   []string{"vector-memory"},
		Pipelines: []trial.Pipeline{modelled(selection("riscv-isel"), &rvv.Model), wholeLLC},
		Archs:     []target.Arch{target.RISCV32, target.RISCV64}, Suits: vectors, DefaultFeatures: "+v",
		Triples:  []Choice{{"riscv64-unknown-linux-gnu", 1}, {"riscv32-unknown-linux-gnu", 1}},
		Levels:   []Choice{{"", 3}, {"1", 1}, {"3", 1}},
		Switches: []Choice{{"-target-abi", 0}, {"-code-model", 0}, {"-relocation-model", 0}},
	},
	{
		Name: "x86", Summary: "the x86-64 back end, at each level and with each selector",
		Recipes:   backEnd,
		Pipelines: []trial.Pipeline{wholeLLC},
		Archs:     []target.Arch{target.X86_64}, Suits: nothing,
		Triples: []Choice{{"x86_64-unknown-linux-gnu", 1}},
		Levels:  []Choice{{"2", 50}, {"3", 20}, {"1", 10}, {"0", 20}},
		// GlobalISel takes too few of x86's functions to be drawn often.
		Selectors: []Choice{{"", 79}, {"-global-isel", 6}, {"-fast-isel", 15}},
		Switches:  layouts,
	},
	{
		Name: "aarch64", Summary: "the AArch64 back end, at each level and with each selector",
		Recipes:   backEnd,
		Pipelines: []trial.Pipeline{wholeLLC},
		Archs:     []target.Arch{target.AArch64}, Suits: nothing,
		Triples:   []Choice{{"aarch64-unknown-linux-gnu", 5}, {"aarch64_be-unknown-linux-gnu", 1}},
		Levels:    []Choice{{"2", 50}, {"3", 20}, {"1", 10}, {"0", 20}},
		Selectors: selectors, Switches: layouts,
	},
	optimizer(),
}
