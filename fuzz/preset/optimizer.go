package preset

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

const midEnd = `peepholes float-peepholes bytes library pointers conditions shuffles lanes vector-loops reductions
	loop-nests loop-idioms inductions memory control twins switches interprocedural attributes`

// optimizerPasses gives each pipeline its odds, and the recipes on which it does something. A pass also runs alone,
// since in a default pipeline it only sees what the passes before it have left. Those that no default pipeline
// holds have the least odds.
var optimizerPasses = []struct {
	passes  string
	weight  int
	recipes string
}{
	{"default<O1>", 2, midEnd + " loops integers"},
	{"default<O2>", 6, midEnd + " loops integers vectors"},
	{"default<O3>", 5, midEnd + " loops integers vectors"},
	{"instcombine", 14, `peepholes peepholes float-peepholes float-peepholes float-peepholes shuffles shuffles bytes
		library pointers conditions control twins attributes integers`},
	{"instsimplify", 3, "peepholes float-peepholes shuffles conditions conditions pointers"},
	{"aggressive-instcombine", 3, "bytes bytes bytes library"},
	{"reassociate", 1, "peepholes lanes"},
	{"vector-combine", 7, "shuffles shuffles shuffles shuffles vectors"},
	{"constraint-elimination", 3, "conditions"},
	{"correlated-propagation", 2, "conditions control switches inductions"},
	{"slp-vectorizer", 7, "lanes"},
	{"loop-vectorize", 7, "vector-loops reductions"},
	{"loop-idiom", 3, "loop-idioms"},
	{"loop-unroll", 2, "vector-loops reductions inductions"},
	{"loop-mssa(licm)", 2, "inductions inductions loop-nests"},
	{"loop-mssa(simple-loop-unswitch<nontrivial>)", 2, "inductions inductions control"},
	{"indvars", 3, "inductions loops"},
	{"loop-reduce", 2, "inductions vector-loops loops"},
	{"gvn", 2, "memory memory control twins pointers"},
	{"dse", 2, "memory"},
	{"memcpyopt", 3, "memory"},
	{"sroa", 2, "memory"},
	{"simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts>", 3, "control twins switches"},
	{"jump-threading", 3, "control"},
	{"ipsccp", 2, "interprocedural interprocedural conditions"},
	{"inline", 1, "interprocedural"},
	{"function-attrs", 2, "attributes attributes interprocedural memory"},

	{"loop-interchange", 1, "loop-nests"},
	{"loop-fusion", 1, "loop-nests"},
	{"loop-bound-split", 1, "inductions"},
	{"loop-versioning", 1, "vector-loops"},
	{"dfa-jump-threading", 1, "switches"},
	{"scalarizer<load-store>", 1, "shuffles"},
	{"load-store-vectorizer", 1, "lanes bytes vectors"},
	{"separate-const-offset-from-gep", 1, "pointers"},
	{"slsr", 1, "pointers pointers addresses"},
	{"attributor", 1, "attributes interprocedural pointers memory peepholes calls vectors"},
}

func optimizer() *Preset {
	p := &Preset{
		Name: "optimizer", Summary: "the default pipelines and single passes",
		Recipes:    strings.Fields(midEnd + " loops addresses integers vectors calls gathers vector-memory"),
		RecipesFor: map[string][]string{},
		Pipelines:  []trial.Pipeline{{Command: opt("-S", "-passes=default<O2>")}},
		Around:     "%s",
		Triples:    []Choice{{"x86_64-unknown-linux-gnu", 6}, {"aarch64-unknown-linux-gnu", 4}},
	}
	for _, row := range optimizerPasses {
		p.Passes = append(p.Passes, Choice{row.passes, row.weight})
		p.RecipesFor[row.passes] = strings.Fields(row.recipes)
	}
	return p
}
