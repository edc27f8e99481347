package triage_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// samesign has the bug of addrmode/freeze-keeps-samesign, beside code that has none.
const samesign = `target triple = "x86_64-unknown-linux-gnu"
define i1 @f(i32 %x, i32 %y, ptr %p) {
  %s = ashr i32 %y, 3
  %t = mul i32 %s, %y
  store i32 %t, ptr %p
  %c = icmp samesign ult i32 %x, 5
  %r = freeze i1 %c
  ret i1 %r
}`

var signLost = llvmtest.Fault{Tool: "opt", Output: "s/= ashr /= lshr /"}

func planted(t *testing.T, fault llvmtest.Fault) trial.Options {
	release, err := fault.Plant(t.TempDir(), llvmtest.Release(t))
	require.NoError(t, err)
	return trial.Options{Release: release}
}

func hitOf(t *testing.T, o trial.Options, request preset.Request, text string) *triage.Hit {
	file, err := input.FromText("test.ll", text)
	require.NoError(t, err)
	trials, err := file.Trials(request)
	require.NoError(t, err)
	results, err := trials[0].Check(t.Context(), o, 1)
	require.NoError(t, err)
	worst := trial.Strongest(results)
	require.True(t, worst.Verdict.BlamesLLVM(), worst.Detail)
	h, err := triage.Isolate(t.Context(), o, trials[0], worst)
	require.NoError(t, err)
	return h
}

func component(name string) preset.Request {
	return preset.Request{Named: []*preset.Preset{preset.Named(name)}}
}

func command(tool string, args ...string) preset.Request {
	return preset.Request{Command: llvm.Command{Tool: tool, Args: args}}
}

func builtIn(t *testing.T, o trial.Options, edit func(*corpus.Case)) *triage.Known {
	c, err := corpus.Open("")
	require.NoError(t, err)
	var cases []*corpus.Case
	for _, each := range c.Cases {
		if each.Defuse != nil && (edit == nil || strings.Contains(each.Path, "samesign")) {
			if cases = append(cases, each); edit != nil {
				edit(each)
			}
		}
	}
	return triage.NewKnown(o, cases, input.CaseLoader(c))
}

func stored(t *testing.T, name string) *corpus.Case {
	c, err := corpus.Open("")
	require.NoError(t, err)
	for _, each := range c.Cases {
		if each.Name() == name {
			return each
		}
	}
	require.FailNow(t, "no such case", name)
	return nil
}

// only returns one stored bug as all that is known.
func only(t *testing.T, o trial.Options, name string) *triage.Known {
	c, err := corpus.Open("")
	require.NoError(t, err)
	return triage.NewKnown(o, []*corpus.Case{stored(t, name)}, input.CaseLoader(c))
}

func TestAKnownBugExplainsAnotherProgram(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	for name, edit := range map[string]func(*corpus.Case){
		"from the header": nil, "from the case alone": func(c *corpus.Case) { c.Defuse = nil },
	} {
		h := hitOf(t, o, component("addrmode"), samesign)
		require.NoError(t, builtIn(t, o, edit).Explain(t.Context(), h))
		require.NotNil(t, h.Bug, name)
		assert.Equal(t, "addrmode/freeze-keeps-samesign", h.Bug.Case.Name(), name)
	}
}

func TestAProgramWithAKnownBugGivesUpANewOne(t *testing.T) {
	o := planted(t, signLost)
	known, h := builtIn(t, o, nil), hitOf(t, o, component("addrmode"), samesign)
	require.NoError(t, known.Explain(t.Context(), h))
	require.Nil(t, h.Bug)
	again, err := h.Again(t.Context(), o)
	require.NoError(t, err)
	require.True(t, again)
	small, _, err := known.Resolve(t.Context(), h, time.Minute)
	require.NoError(t, err)
	assert.Nil(t, small.Bug)
	assert.Contains(t, small.Module.String(), "ashr")
	assert.NotContains(t, small.Module.String(), "samesign")

	f, err := triage.Describe(t.Context(), o, small.Hit)
	require.NoError(t, err)
	learnt := known.Learn(small.Hit, f.Stored)
	later := hitOf(t, o, component("addrmode"), "define i8 @g(i8 %a, i8 %b) {\n%s = ashr i8 %a, %b\n%r = xor i8 %s, %a\nret i8 %r\n}")
	require.NoError(t, known.Explain(t.Context(), later))
	assert.Same(t, learnt, later.Bug)
}

func TestAFaultInTheProgramOfAKnownBugIsNew(t *testing.T) {
	body := stored(t, "arm/block-load-clobbers-base").Body
	o := planted(t, llvmtest.Fault{Tool: "llc", Input: "s/= fadd /= fmul /"})
	h := hitOf(t, o, component("arm"), body)
	require.NoError(t, builtIn(t, o, nil).Explain(t.Context(), h))
	assert.Nil(t, h.Bug)
}

func TestTheGuiltyPassAndItsStepAreNamed(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	h := hitOf(t, o, command("opt", "-passes=require<profile-summary>,function(sroa,codegenprepare,dce)"), samesign)
	f, err := triage.Describe(t.Context(), o, h)
	require.NoError(t, err)
	assert.Equal(t, "codegenprepare", f.Pass)
	assert.Equal(t, "a flag on icmp adds poison in codegenprepare", f.Cause)
	assert.Contains(t, f.Stored.Defuse, "gate codegenprepare")

	// The wrapper breaks only what instcombine has made of the multiplication.
	o = planted(t, llvmtest.Fault{Tool: "opt", Output: "s/= shl i32/= lshr i32/"})
	h = hitOf(t, o, command("opt", "-passes=dce,instcombine"), "define i32 @f(i32 %x) {\n%a = xor i32 %x, 1\n%m = mul i32 %a, 8\nret i32 %m\n}")
	require.NoError(t, h.FindPass(t.Context(), o))
	assert.Equal(t, "instcombine", h.Result.Pass)
	assert.Contains(t, h.Result.Step, "-debug-counter=instcombine-visit=0-1 ")
}

func TestAFailureOfTheWholePipelineStaysOne(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	c := stored(t, "mve/shared-increment")
	hitOf(t, o, command("llc", "-mtriple=thumbv8.1m.main-none-eabihf", "-mattr=+mve"), c.Body)
	small, err := triage.Reduce(t.Context(), o, hitOf(t, o, preset.Request{}, c.Source), 1)
	require.NoError(t, err)
	hitOf(t, o, command("llc"), small.Module.String())
}

func TestABaselineTellsOldFromNewAndFixed(t *testing.T) {
	file, err := input.FromText("test.ll", strings.Replace(samesign, "ashr", "lshr", 1)+`
define i8 @broken(i8 %a) {
  %s = ashr i8 %a, 1
  ret i8 %s
}
define i8 @mended(i8 %a) {
  %s = sdiv i8 %a, 3
  ret i8 %s
}`)
	require.NoError(t, err)
	trials, err := file.Trials(component("addrmode"))
	require.NoError(t, err)
	build, baseline := planted(t, signLost), planted(t, llvmtest.Fault{Tool: "opt", Output: "s/= sdiv /= udiv /"})
	results, err := trials[0].Run(t.Context(), build)
	require.NoError(t, err)
	compared, err := triage.Compare(t.Context(), trials[0], results, build, baseline)
	require.NoError(t, err)
	assert.Equal(t, map[string]bool{"f": true, "broken": false}, compared.Old)
	require.Len(t, compared.Fixed, 1)
	assert.Equal(t, "mended", compared.Fixed[0].Function)
	assert.Equal(t, verdict.LLVMWrong, compared.Fixed[0].Verdict)
}

func TestAReducedCaseHasNoNeedlessOption(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	request := component("addrmode")
	request.Config.Flags = []string{"-addr-sink-new-phis", "-disable-cgp-select2branch"}
	small, err := triage.Reduce(t.Context(), o, hitOf(t, o, request, samesign), 1)
	require.NoError(t, err)
	assert.Empty(t, small.Config.Flags)
	assert.NotContains(t, small.Case(o.Release).Run, "-addr-sink")
}

func TestAComparisonThatNeverHoldsTellsItsBugInAnyBranch(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	h := hitOf(t, o, command("llc", "-mtriple=aarch64-unknown-linux-gnu", "-O2", "-global-isel"), `
define void @f(i8 %x, float %y, ptr %p) {
  %m = mul i8 %x, -2
  %a = icmp eq i8 %m, 0
  %b = fcmp false float %y, %y
  %c = and i1 %a, %b
  br i1 %c, label %yes, label %no
yes:
  ret void
no:
  store i8 0, ptr %p
  ret void
}`)
	require.NoError(t, builtIn(t, o, nil).Reconsider(t.Context(), triage.Reduced{Hit: h}))
	require.NotNil(t, h.Bug)
	assert.Contains(t, h.Bug.Case.Name(), "never-true-branch")
}

func TestABugOfOneSelectorOrByteOrderHidesNoOtherFault(t *testing.T) {
	for _, test := range []struct {
		fault, body string
		options     []string
	}{
		{"s/= sext </= zext </", "%r = sext <1 x i8> %x to <1 x i16>\nstore <1 x i16> %r, ptr %p", []string{"-mtriple=aarch64"}},
		{"s/= sub /= add /", "%r = sub i128 5, %y\nstore i128 %r, ptr %p", []string{"-mtriple=x86_64", "-global-isel"}},
	} {
		o := planted(t, llvmtest.Fault{Tool: "llc", Input: test.fault})
		h := hitOf(t, o, command("llc", test.options...),
			"define void @f(ptr %p) {\n%x = load <1 x i8>, ptr %p\n%y = load i128, ptr %p\n"+test.body+"\nret void\n}")
		require.NoError(t, builtIn(t, o, nil).Explain(t.Context(), h))
		assert.Nil(t, h.Bug, test.fault)
	}
}

func TestAHitKeepsNothingOfItsBatchInMemory(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	h, batch := func() (*triage.Hit, weak.Pointer[ir.Module]) {
		file, err := input.FromText("test.ll", samesign)
		require.NoError(t, err)
		trials, err := file.Trials(component("addrmode"))
		require.NoError(t, err)
		results, err := trials[0].Run(t.Context(), o)
		require.NoError(t, err)
		return triage.NewHit(trials[0], &results[0]), weak.Make(trials[0].Module)
	}()
	for range 3 { // pools let go after two
		runtime.GC()
	}
	assert.True(t, batch.Value() == nil)
	again, err := h.Again(t.Context(), o)
	require.NoError(t, err)
	assert.True(t, again)
}

func TestABugThatNeedsOnlyALoopHidesNoOtherOfItsPass(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	const loop = "optimizer/vectorize-wide-store-beside-narrow"
	known := only(t, o, loop)
	for name, isSame := range map[string]bool{loop: true, "optimizer/vectorize-forked-pointer-bounds": false} {
		h, err := known.Shows(t.Context(), stored(t, name))
		require.NoError(t, err)
		require.NoError(t, known.Reconsider(t.Context(), triage.Reduced{Hit: h}))
		require.Equal(t, isSame, h.Bug != nil, name)
		if isSame {
			assert.Less(t, h.Certainty(), 100, "a campaign must audit it")
		}
	}
}

// countedLoop has all that the bugs which need only a loop do.
const countedLoop = `define i8 @f(i8 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 9
  br i1 %more, label %loop, label %exit
exit:
  %r = xor i8 %next, %x
  ret i8 %r
}`

func TestAHitThatCannotBeRepeatedOrJudgedIsNoKnownBug(t *testing.T) {
	for name, script := range map[string]string{
		"it fails only under its own name": `"$REAL" "$@" | sed '/@f(/,/^}/s/= xor /= or /'`,
		"with a pass off it has no runs": `[[ $* == *-opt-disable* ]] && lose='s/@case/@other/'
"$REAL" "$@" | sed "$lose" | awk '/^define/ {hid = 0} /volatile/ {hid = 1} !hid {sub(/= xor /, "= or ")} 1'`,
	} {
		o := trial.Options{Release: llvmtest.Wrap(t, "opt", script)}
		h := hitOf(t, o, command("opt", "-passes=dce"), countedLoop)
		require.NoError(t, only(t, o, "optimizer/bound-split-extra-iteration").Explain(t.Context(), h))
		assert.Nil(t, h.Bug, name)
	}
}

func TestALateStartHidesNoOtherFaultOfALaneMask(t *testing.T) {
	o := planted(t, llvmtest.Fault{Tool: "llc", Option: "-tail-predication=force-enabled"})
	h := hitOf(t, o, command("llc", "-mtriple=thumbv8.1m.main-none-eabi", "-mattr=+mve"), `
define <4 x i1> @f(i32 %n, i32 %count) {
entry:
  %end = and i32 %n, -4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 4
  %mask = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %i, i32 %count)
  %done = icmp eq i32 %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret <4 x i1> %mask
}`)
	require.NoError(t, only(t, o, "mve/lane-mask-late-start-constant").Reconsider(t.Context(), triage.Reduced{Hit: h}))
	assert.Nil(t, h.Bug)
}

func TestABugOfZerosOrNaNsNeedsThem(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	for name, want := range map[string][]string{
		"aarch64/negated-fma-zero": {"allow nsz"}, "mve/swapped-compare-nan": {"allow nnan"},
		"aarch64/bfloat-vector-rounds-by-operand": {},
	} {
		h, err := only(t, o, name).Shows(t.Context(), stored(t, name))
		require.NoError(t, err)
		f, err := triage.Describe(t.Context(), o, h)
		require.NoError(t, err)
		assert.Equal(t, want, slices.DeleteFunc(f.Stored.Defuse, func(line string) bool {
			return !strings.HasPrefix(line, "allow ")
		}), name)
	}
}

func TestANewBugDoesNotTakeTheNameOfAKnownOne(t *testing.T) {
	o := planted(t, llvmtest.Fault{Tool: "llc", Option: "-enable-no-nans-fp-math"})
	request, namesake := component("aarch64"), stored(t, "aarch64/never-true-branch")
	h := hitOf(t, o, request, `define half @f(half %x) {
  %c = fcmp ugt half %x, 1.0
  %r = select i1 %c, half 1.0, half %x
  ret half %r
}`)
	alone, err := triage.Describe(t.Context(), o, h)
	require.NoError(t, err)
	namesake.Findings = alone.Stored.Findings
	known := triage.NewKnown(o, []*corpus.Case{namesake}, input.CaseLoader(new(corpus.Corpus)))
	f, err := known.Describe(t.Context(), h)
	require.NoError(t, err)
	assert.Equal(t, "fcmp nnan select; allow avoid half required", f.Shape)
}

func TestNeedsThatACaseLacksAreWorkedOutAgain(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	c := stored(t, "optimizer/bound-split-extra-iteration")
	c.Defuse = []string{"shows code", "avoid udiv", "gate loop-bound-split"}
	known := triage.NewKnown(o, []*corpus.Case{c}, input.CaseLoader(new(corpus.Corpus)))
	h, err := known.Shows(t.Context(), c)
	require.NoError(t, err)
	require.NoError(t, known.Explain(t.Context(), h))
	assert.NotNil(t, h.Bug)
}
