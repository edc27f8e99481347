package triage

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/recipe"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestEditsAreValidAndBarriersKeepTheMeaning(t *testing.T) {
	compared := 0
	for _, p := range preset.All() {
		for seed := range uint64(12) {
			r := gen.NewRand(seed, 0)
			each, err := p.Trial(ir.NewModule(), p.Draw(r, llvm.Config{}))
			require.NoError(t, err)
			f := gen.Pick(r, recipe.For(each.Config, p.Recipes...)...).Generate(r, each.Module, each.Config, "f")
			m := ir.Extract(f)
			var all, gentle []site
			eachSite(m, func(s site, _ *ir.Value) {
				if r.Chance(30) {
					if all = append(all, s); s.action != avoid && s.action != tame && s.action != define {
						gentle = append(gentle, s)
					}
				}
			})
			require.NoError(t, ir.Verify(edited(m, all)), "%s, seed %d", p.Name, seed)
			hidden := edited(m, gentle)
			if strings.Contains(m.String(), "volatile") {
				continue // what a device returns depends on the accesses before
			}
			program := interp.NewProgram(hidden)
			interp.NewProgram(m).Explore(m.Funcs[0], interp.Options{Runs: 4}, func(want *interp.Run) bool {
				got := program.Run(hidden.Funcs[0], want.Input, interp.Options{})
				if !want.Conclusive() || got.Outcome == interp.OutOfFuel {
					return true
				}
				require.Equal(t, interp.Returned, got.Outcome, "%s, seed %d: %s", p.Name, seed, got.Reason)
				for i, lane := range want.Result {
					if compared++; !lane.Poison() && lane.Free == 0 {
						assert.Equal(t, lane.Bits, got.Result[i].Bits, "%s, seed %d", p.Name, seed)
					}
				}
				return true
			})
		}
	}
	assert.Greater(t, compared, 100)
}

func TestAClassCoversValuesWithAtLeastItsTraits(t *testing.T) {
	m, err := ir.Parse("", `define void @f(i32 %a, <3 x i8> %b, <4 x i8> %c) {
  %scalar = sext i32 %a to i64
  %odd = zext <3 x i8> %b to <3 x i16>
  %even = zext <4 x i8> %c to <4 x i16>
  ret void
}`)
	require.NoError(t, err)
	for c, want := range map[class][]string{
		"zext": {"scalar", "odd", "even"}, "vector/zext": {"odd", "even"}, "odd/vector/zext": {"odd"}, "trunc": nil,
	} {
		var got []string
		for v := range m.Funcs[0].Instrs() {
			if c.covers(v) {
				got = append(got, v.Name)
			}
		}
		assert.Equal(t, want, got, c)
	}
}

func TestTraitsSurviveAHeader(t *testing.T) {
	want := traits{
		family: "hang", crash: "hang in ARM Instruction Selection", gate: "ARM MLA / MLS expansion pass",
		rules: []rule{{"arm", "hazard-pack-sign"}},
		needs: []need{{hide, "vector/add", "mul"}, {dropFlags, "shl", ""}, {forget, "range", ""},
			{avoid, "odd/vector/masked.load", ""}},
	}
	assert.Equal(t, want, parseTraits(append(want.lines(), "from a later release", "")))
}

func TestLeastFindsTheBoundary(t *testing.T) {
	for _, want := range []int{1, 2, 16, 17, 5000} {
		got, err := least(16, func(n int) (bool, error) { return n >= want, nil })
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	got, _ := least(16, func(int) (bool, error) { return false, nil })
	assert.Zero(t, got)
}

func TestABugThatNeedsPoisonOrAFarOffsetExplainsNoOrdinaryLoop(t *testing.T) {
	m, err := ir.Parse("", "define i64 @f(i64 %x) {\n%near = add i64 %x, 7\n%far = add i64 %near, 4294967297\nret i64 %far }")
	require.NoError(t, err)
	where, far := placesIn(m), need{action: tame, at: "add"}
	text := edited(m, append(where.of(poisonArgument), where.of(far)...)).String()
	assert.Regexp(t, `(?s)i64 noundef %x.*%x, 7.*%near, 1\n`, text)

	common := need{hide, "icmp", "add"}
	b := new(Bug)
	b.needs = []need{poisonArgument, common}
	assert.Zero(t, b.match(func(n need) bool { return n == common }).likeness)
	assert.Equal(t, 100, b.match(func(need) bool { return true }).likeness)
}

func TestTamingReplacesEveryIdentity(t *testing.T) {
	for instr, isIdle := range map[string]bool{
		"add i8 0, %x": true, "mul i8 1, %x": true, "and i8 %x, -1": true, "shl i8 %x, 0": true,
		"add i8 1, %x": false, "mul i8 -1, %x": false, "and i8 %x, 1": false, "shl i8 0, %x": false,
	} {
		m, err := ir.Parse("", "define i8 @f(i8 %x) {\n%r = "+instr+"\nret i8 %r }")
		require.NoError(t, err)
		operation, _, _ := strings.Cut(instr, " ")
		assert.Equal(t, isIdle, placesIn(m).of(need{action: tame, at: class(operation)}) != nil, instr)
	}
}

func TestOnlyOptionsOfAFunctionAreUnset(t *testing.T) {
	m, err := ir.Parse("", `define void @f() minsize nounwind "target-cpu"="znver4" "zero-call-used-regs"="all" { ret void }`)
	require.NoError(t, err)
	assert.ElementsMatch(t, []need{{action: unset, at: "minsize"}, {action: unset, at: "zero-call-used-regs"}}, needsIn(m))
	var all []site
	eachSite(m, func(s site, _ *ir.Value) { all = append(all, s) })
	assert.Equal(t, ir.Attrs{m.Funcs[0].Attrs[1], m.Funcs[0].Attrs[2]}, edited(m, all).Funcs[0].Attrs)
}
