package triage_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
)

// stateMachine has the bug of optimizer/state-machine-select-not-frozen, if the instruction can make poison.
const stateMachine = `target triple = "x86_64-unknown-linux-gnu"
define void @f(i8 noundef %%x, i1 noundef %%done) {
entry:
  br label %%loop
loop:
  %%state = phi i8 [ 0, %%entry ], [ %%next, %%latch ]
  switch i8 %%state, label %%exit [ i8 0, label %%choose ]
choose:
  %%v = %s
  %%c = icmp ult i8 %%v, 9
  %%s = select i1 %%c, i8 0, i8 1
  br label %%latch
latch:
  %%next = phi i8 [ %%s, %%choose ]
  br i1 %%done, label %%exit, label %%loop
exit:
  ret void
}`

func TestAMissingFreezeIsOneBugWhateverMakesThePoison(t *testing.T) {
	o := trial.Options{Release: llvmtest.Release(t)}
	for _, poison := range []string{
		"add nuw i8 %x, 7", "ashr exact i8 %x, 1", "call range(i8 0, 20) i8 @llvm.umax.i8(i8 %x, i8 1)",
	} {
		h := hitOf(t, o, command("opt", "-passes=dfa-jump-threading"), fmt.Sprintf(stateMachine, poison))
		small, err := triage.Reduce(t.Context(), o, h, 1)
		require.NoError(t, err)
		assert.Equal(t, "new undefined behaviour: branch on poison or undef", small.Result.Cause, poison)
		require.NoError(t, only(t, o, "optimizer/state-machine-select-not-frozen").Explain(t.Context(), h))
		assert.NotNil(t, h.Bug, poison)
	}
}

func TestAFlagThatAPassAddsIsNoMissingFreeze(t *testing.T) {
	o := planted(t, llvmtest.Fault{Tool: "opt", Output: "s/= add i8/= add nuw i8/"})
	h := hitOf(t, o, command("opt", "-passes=dfa-jump-threading"), fmt.Sprintf(stateMachine, "add i8 %x, 7"))
	assert.Equal(t, "a flag on add adds poison", h.Result.Cause)
	require.NoError(t, only(t, o, "optimizer/state-machine-select-not-frozen").Explain(t.Context(), h))
	assert.Nil(t, h.Bug)
}

func TestABugThatNoEditCuresIsKnownByItsReducedCase(t *testing.T) {
	const header = "target triple = \"aarch64-unknown-linux-gnu\"\n"
	o := trial.Options{Release: llvmtest.Release(t)}
	h := hitOf(t, o, command("opt", "-passes=attributor"),
		header+"define ptr @g(i32 %x, ptr %q) {\n%y = add i32 %x, 1\nret ptr %q\n}")
	small, _, err := only(t, o, "optimizer/attributor-invents-alignment").Resolve(t.Context(), h, time.Minute)
	require.NoError(t, err)
	assert.NotNil(t, small.Bug)
}

func TestABugThatNeedsOnlyAnOptionHidesNoFaultWithoutIt(t *testing.T) {
	const text = "target triple = \"x86_64-unknown-linux-gnu\"\ndefine float @f() {\nret float 0.0\n}"
	const name = "x86/global-isel-large-pic-constant-returned"
	o := planted(t, llvmtest.Fault{Tool: "llc", Input: "s/ret float 0.*/store volatile i8 0, ptr null\\nret float 0.0/"})
	h := hitOf(t, o, command("llc", "-global-isel"), text)
	require.NoError(t, only(t, o, name).Reconsider(t.Context(), triage.Reduced{Hit: h}))
	assert.Nil(t, h.Bug)
}
