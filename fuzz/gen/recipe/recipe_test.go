package recipe

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

func newModule(t require.TestingT, cfg llvm.Config) *ir.Module {
	m := ir.NewModule()
	layout, err := ir.ParseLayout(profile.Of(cfg).Layout)
	require.NoError(t, err)
	m.Triple, m.Layout = cfg.Triple, layout
	return m
}

// generate returns a module with some cases of each recipe, and those cases.
func generate(t testing.TB, cfg llvm.Config, seed uint64, cases int, recipes ...Recipe) (*ir.Module, []*ir.Func) {
	m := newModule(t, cfg)
	var funcs []*ir.Func
	for _, r := range recipes {
		for i := range cases {
			source := gen.Stream{Seed: seed, Component: r.Name + cfg.Triple}.ForCase(i)
			funcs = append(funcs, r.Generate(source, m, cfg, "f"+strconv.Itoa(len(funcs))))
		}
	}
	return m, funcs
}

func names(recipes []Recipe) (list []string) {
	for _, r := range recipes {
		list = append(list, r.Name)
	}
	return list
}

func TestRecipesAreThoseThatTheTargetAllows(t *testing.T) {
	asked := []string{"calls", "gathers", "loops", "calls"}
	for _, c := range []struct {
		cfg  llvm.Config
		want []string
	}{
		{llvm.Config{Triple: "x86_64"}, asked},
		{llvm.Config{Triple: "x86_64", Attrs: "-sse"}, []string{"calls", "loops", "calls"}},
		{llvm.Config{Triple: "thumbv6m-none-eabi"}, []string{"calls", "loops", "calls"}},
		{llvm.Config{Triple: "riscv64", Attrs: "+zba"}, asked},
		{llvm.Config{Triple: "sparc"}, []string{"loops"}},
	} {
		assert.Equal(t, c.want, names(For(c.cfg, asked...)), c.cfg)
	}
	assert.NotContains(t, names(For(llvm.Config{Triple: "riscv64", Attrs: "+zba"})), "gathers")
	assert.Equal(t, names(all), names(For(llvm.Config{Triple: "aarch64"})))
}

func TestCasesAreValidAndRepeatableOnEveryTarget(t *testing.T) {
	for _, row := range profile.Rows() {
		cfg := llvm.Config{Triple: row.Triple}
		m, _ := generate(t, cfg, 1, 60, For(cfg)...)
		require.NoError(t, ir.Verify(m), row.Name)
		again, _ := generate(t, cfg, 1, 60, For(cfg)...)
		assert.True(t, m.String() == again.String(), "%s: the same seed gave other cases", row.Name)
	}
}

func TestAnyBytesGiveAValidCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cfg := llvm.Config{Triple: rapid.SampledFrom(profile.Rows()).Draw(t, "row").Triple}
		data := rapid.SliceOfN(rapid.Byte(), 0, 400).Draw(t, "data")
		for _, r := range For(cfg) {
			m := newModule(t, cfg)
			r.Generate(gen.FromBytes(data), m, cfg, "f")
			require.NoError(t, ir.Verify(m), "%s:\n%s", r.Name, m)
		}
	})
}

func TestNearlyEveryCaseHasADefinedRun(t *testing.T) {
	const cases = 100
	// The loops are meant to cross the ends of their types, and to promise what only some inputs keep.
	least := map[string]int{"loops": 80, "addresses": 97, "shifts": 95, "gathers": 95, "vector-memory": 95,
		"integers": 93, "vectors": 95, "calls": 97, "floats": 90, "widths": 95}
	for _, triple := range []string{"aarch64-unknown-linux-gnu", "riscv32-unknown-linux-gnu"} {
		cfg := llvm.Config{Triple: triple}
		for name, want := range least {
			if For(cfg, name) == nil {
				continue
			}
			m, funcs := generate(t, cfg, 2, cases, For(cfg, name)...)
			program, ran := interp.NewProgram(m), 0
			for _, f := range funcs {
				summary := program.Explore(f, interp.Options{Runs: 1, Machine: true}, func(*interp.Run) bool { return true })
				ran += min(summary.Conclusive, 1)
			}
			assert.GreaterOrEqual(t, ran, want, "%s on %s", name, triple)
		}
	}
}

// A few cases may meet a bug of LLVM's. A construct that the target cannot compile makes many fail.
func TestEveryTargetCompilesItsCases(t *testing.T) {
	release := llvmtest.Release(t)
	failed := map[string]int{}
	for _, row := range profile.Rows() {
		cfg := llvm.Config{Triple: row.Triple}
		if row.Triple == "" {
			cfg.Triple = "powerpc64le-unknown-linux-gnu"
		}
		recipes := For(cfg, "loops", "addresses", "shifts", "gathers", "vector-memory", "integers", "vectors", "calls")
		_, funcs := generate(t, cfg, 3, 6, recipes...)
		parts, err := release.RunBatch(t.Context(), llvm.Job{Command: cfg.Command("llc"), Funcs: funcs, Callees: true})
		require.NoError(t, err)
		for _, part := range parts {
			if part.Failure != nil {
				failed[part.Failure.Signature]++
			}
		}
	}
	total := 0
	for _, count := range failed {
		total += count
	}
	assert.LessOrEqual(t, total, 3, failed)
}

func TestCasesHoldOnlyWhatTheirOwnTargetHas(t *testing.T) {
	marks := map[string]profile.Constructs{
		"<vscale x": profile.Scalable, "llvm.vscale": profile.Scalable, "llvm.vp.": profile.VectorLengths,
		"experimental.vp.": profile.VectorLengths, "llvm.arm.mve": profile.MVE, "x86_fp80": profile.X87,
		"musttail": profile.MustTail, "partial.reduce": profile.PartialSums, "atomicrmw": profile.Atomics,
		"invoke ": profile.Systems,
	}
	seen := map[string]bool{}
	for _, cfg := range []llvm.Config{
		{Triple: "x86_64"}, {Triple: "aarch64"}, {Triple: "aarch64", CPU: "cortex-a53"}, {Triple: "riscv64"},
		{Triple: "riscv32", Attrs: "+m"}, {Triple: "thumbv8.1m.main-none-eabi"}, {Triple: "thumbv6m-none-eabi"},
		{Triple: "mips"},
	} {
		m, _ := generate(t, cfg, 4, 120, For(cfg)...)
		for _, f := range m.Definitions() {
			target, text := profile.Of(cfg).OfFunc(f), f.String()
			for mark, needs := range marks {
				if strings.Contains(text, mark) {
					seen[mark] = true
					require.True(t, target.Has(needs), "%s on %v:\n%s", mark, cfg, text)
				}
			}
			if cfg.CPU != "" || cfg.Attrs != "" {
				require.False(t, f.Attrs.Has("target-cpu") || f.Attrs.Has("target-features"), "%v:\n%s", cfg, text)
			}
		}
	}
	assert.Len(t, seen, len(marks))
}

func BenchmarkGenerate(b *testing.B) {
	cfg := llvm.Config{Triple: "riscv64-unknown-linux-gnu"}
	for _, r := range For(cfg) {
		b.Run(r.Name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				generate(b, cfg, seed, gen.BlockSize, r)
			}
		})
	}
}
