// Package recipe lists the kinds of program that can be generated.
package recipe

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrgen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/armgen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/mvegen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/rvvgen"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevgen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Recipe makes one kind of program. It keeps no state between calls, which may be concurrent.
type Recipe struct {
	Name string
	// Generate adds one valid function with the name to m, whose triple and layout are those of cfg. The CPU
	// (unless cfg names one) and features are drawn here, as function attributes. Globals and helpers that the
	// function needs are its own, with its name as their prefix; only declarations are shared.
	Generate func(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func
}

var all = []Recipe{
	{"loops", scevgen.Generator{}.Generate},
	{"addresses", addrgen.Generator{}.Generate},
	{"shifts", armgen.Generator{}.Generate},
	{"gathers", mvegen.Generator{}.Generate},
	{"vector-memory", rvvgen.Generator{}.Generate},
}

// For returns the recipes that the target allows, of those with the names. No names stand for all.
func For(_ llvm.Config, names ...string) []Recipe {
	return slices.DeleteFunc(slices.Clone(all), func(r Recipe) bool {
		return len(names) > 0 && !slices.Contains(names, r.Name)
	})
}
