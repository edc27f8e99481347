// Package recipe lists the kinds of program that can be generated.
package recipe

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/addresses"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/lanes"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/legalize"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/loops"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/optimizer"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/scalars"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/internal/vectors"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Recipe makes one kind of program. It keeps no state between calls, which may be concurrent.
type Recipe struct {
	Name string
	// Generate adds one valid function with the name to m, whose triple and layout are those of cfg. The CPU
	// (unless cfg names one) and features are drawn here, as function attributes. Globals and helpers that the
	// function needs are its own, with its name as their prefix; only declarations are shared.
	Generate func(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func

	needs profile.Constructs
}

var all = []Recipe{
	of("loops", 0, loops.Generate),
	of("addresses", 0, addresses.Generate),
	of("shifts", 0, scalars.Shifts),
	of("gathers", profile.Vectors, lanes.Gathers),
	of("vector-memory", profile.Vectors, lanes.Memory),
	of("integers", 0, scalars.Integers),
	of("vectors", profile.Vectors, vectors.Generate),
	of("calls", profile.Calls, scalars.Calls),
	of("floats", profile.AllFloats, legalize.Floats),
	of("widths", profile.WideIntegers, legalize.Widths),
}

// named also holds the optimizer's recipes. They are for opt, and tune for CPUs that nothing here can run.
var named = func() []Recipe {
	recipes := slices.Clone(all)
	for _, r := range optimizer.Recipes {
		recipes = append(recipes, Recipe{Name: r.Name, Generate: r.Generate})
	}
	return recipes
}()

// of returns the recipe that has write fill in a program, for a target with the constructs that it needs.
func of(name string, needs profile.Constructs, write func(*gen.Program) *ir.Func) Recipe {
	return Recipe{name, func(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
		return write(gen.NewProgram(r, m, cfg, name, needs))
	}, needs}
}

// For returns the recipes that the target allows, of those with the names. A name that is given twice is returned
// twice, which is how a caller weighs them. No names stand for all those for back ends that the target allows just as
// it was pinned.
func For(cfg llvm.Config, names ...string) (recipes []Recipe) {
	target := profile.Of(cfg)
	if len(names) == 0 {
		return slices.DeleteFunc(slices.Clone(all), func(r Recipe) bool { return !target.Supports(r.needs) })
	}
	for _, name := range names {
		for _, r := range named {
			if r.Name == name && len(target.Targets(r.needs)) > 0 {
				recipes = append(recipes, r)
			}
		}
	}
	return recipes
}
