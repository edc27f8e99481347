package preset

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

const midEnd = `peepholes float-peepholes bytes library pointers conditions shuffles lanes vector-loops reductions
	loop-nests loop-idioms inductions memory control twins switches interprocedural`

// optimizerPasses gives each pipeline its odds, and the recipes on which it does something. A pass also runs alone,
// since in a default pipeline it only sees what the passes before it have left. Those that no default pipeline
// holds have the least odds.
var optimizerPasses = []struct {
	passes  string
	weight  int
	recipes string
}{
	{"default<O1>", 3, midEnd + " loops integers"},
	{"default<O2>", 8, midEnd + " loops integers vectors"},
	{"default<O3>", 8, midEnd + " loops integers vectors"},
	{"instcombine", 12, `peepholes peepholes float-peepholes float-peepholes shuffles bytes library pointers conditions
		control twins integers`},
	{"instsimplify", 2, "peepholes float-peepholes shuffles conditions pointers"},
	{"aggressive-instcombine", 2, "bytes bytes library"},
	{"reassociate", 1, "peepholes lanes"},
	{"vector-combine", 4, "shuffles shuffles shuffles vectors"},
	{"constraint-elimination", 2, "conditions"},
	{"correlated-propagation", 2, "conditions control switches inductions"},
	{"slp-vectorizer", 5, "lanes"},
	{"loop-vectorize", 5, "vector-loops reductions"},
	{"loop-idiom", 2, "loop-idioms"},
	{"loop-unroll", 2, "vector-loops reductions inductions"},
	{"loop-mssa(licm)", 2, "inductions inductions loop-nests"},
	{"loop-mssa(simple-loop-unswitch<nontrivial>)", 1, "inductions control"},
	{"indvars", 3, "inductions loops"},
	{"loop-reduce", 2, "inductions vector-loops loops"},
	{"loop-interchange", 1, "loop-nests"},
	{"loop-fusion", 1, "loop-nests"},
	{"loop-bound-split", 1, "inductions"},
	{"gvn", 2, "memory memory control twins pointers"},
	{"dse", 2, "memory"},
	{"memcpyopt", 2, "memory"},
	{"sroa", 2, "memory"},
	{"simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts>", 3, "control twins switches"},
	{"jump-threading", 2, "control"},
	{"ipsccp", 2, "interprocedural interprocedural conditions"},
	{"inline", 1, "interprocedural"},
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
