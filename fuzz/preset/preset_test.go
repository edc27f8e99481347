package preset

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/recipe"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestWhichComponentsAFileGets(t *testing.T) {
	const scalar, vector = "define i8 @f(i8 %x) {\nret i8 %x\n}", "define void @f(ptr %p) {\nstore <4 x i8> zeroinitializer, ptr %p\nret void\n}"
	for _, c := range []struct{ text, run, want string }{
		{scalar, "", "scev addrmode arm optimizer"},
		{vector, "", "scev addrmode rvv optimizer"},
		{`target datalayout = "e-p:64:64"` + "\n" + scalar, "", "scev addrmode optimizer"},
		{`target triple = "aarch64-linux-gnu"` + "\n" + scalar, "", "scev addrmode aarch64 optimizer"},
		{`target triple = "powerpc64-linux-gnu"` + "\n" + scalar, "", "scev optimizer"},
		{scalar, "llc -mtriple=x86_64-linux-gnu", "scev addrmode command"},
		{scalar, "llc -mtriple=thumbv8.1m.main-none-eabi -mattr=+mve", "scev addrmode arm mve command"},
		{scalar, "llc -mtriple=armv7a-none-eabi -start-before=arm-isel", "scev addrmode arm"},
	} {
		m, err := ir.Parse("", c.text)
		require.NoError(t, err)
		v := Variant{Module: m}
		if words := strings.Fields(c.run); len(words) > 0 {
			v.Command = llvm.Command{Tool: words[0], Args: words[1:]}
		}
		trials, err := Request{}.Trials(new(corpus.Case), []Variant{v})
		require.NoError(t, err)
		var names []string
		for _, each := range trials {
			names = append(names, each.Component)
		}
		assert.Equal(t, c.want, strings.Join(names, " "), "%s\n%s", c.run, c.text)
	}
}

func TestAFindingGetsNoFeatureThatItsCommandLacks(t *testing.T) {
	m, err := ir.Parse("", "define void @f() {\nret void\n}")
	require.NoError(t, err)
	v := Variant{Module: m, Command: llvm.Command{Tool: "llc", Args: []string{"-mtriple=thumbv8.1m.main-none-eabi"}}}
	for want, header := range map[string]*corpus.Case{
		"+mve": {Component: "mve"},
		"":     {Component: "mve", Run: "llc", Findings: []corpus.Identity{{Cause: "wrong machine code"}}},
	} {
		trials, err := Request{}.Trials(header, []Variant{v})
		require.NoError(t, err)
		assert.Equal(t, want, trials[0].Config.Attrs)
	}
}

func TestEveryDrawHasPrograms(t *testing.T) {
	for _, p := range All() {
		for seed := range uint64(100) {
			each, err := p.Trial(ir.NewModule(), p.Draw(gen.NewRand(seed, 0), llvm.Config{}))
			require.NoError(t, err, p.Name)
			assert.NotEmpty(t, recipe.For(each.Config, p.Recipes...), "%s on %s", p.Name, each.Config.Triple)
		}
	}
}

func TestNoBigEndianBlockGetsGlobalISel(t *testing.T) {
	drawn := map[string]bool{}
	for seed := range uint64(400) {
		cfg := Named("aarch64").Draw(gen.NewRand(seed, 0), llvm.Config{})
		drawn[cfg.Triple] = drawn[cfg.Triple] || hasOption(cfg.Flags, "-global-isel")
	}
	assert.Equal(t, map[string]bool{"aarch64-unknown-linux-gnu": true, "aarch64_be-unknown-linux-gnu": false}, drawn)
}

func TestADrawKeepsWhatTheUserSet(t *testing.T) {
	for seed := range uint64(50) {
		cfg := Named("addrmode").Draw(gen.NewRand(seed, 0), llvm.Config{Flags: []string{"-addr-sink-new-phis=0"}})
		assert.Equal(t, []string{"0"}, llvm.Command{Args: cfg.Flags}.Values("addr-sink-new-phis"))
		pinned := llvm.Config{Triple: "armv7a-none-eabi"}
		assert.Equal(t, pinned, Named("arm").Draw(gen.NewRand(seed, 0), pinned))
	}
}

func TestAComponentRefusesATargetThatItCannotServe(t *testing.T) {
	for name, cfg := range map[string]llvm.Config{
		"arm": {Triple: "x86_64-linux-gnu"}, "mve": {Triple: "thumbv7m-none-eabi", CPU: "cortex-m4"},
		"rvv": {Triple: "aarch64"}, "x86": {Triple: "riscv64"},
	} {
		_, err := Named(name).Configure(cfg)
		assert.ErrorContains(t, err, name+" needs")
	}
}
