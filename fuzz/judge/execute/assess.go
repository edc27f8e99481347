package execute

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// The symptoms. One fault often shows as several, depending on the input, and then the first is reported: a reducer
// must not trade a wrong value for a dead load.
const (
	causeWrong   = "wrong machine code"
	causeFault   = "machine code faults"
	causeTrap    = "machine code traps"
	causeClobber = "machine code breaks the calling convention"
)

// discrepancy is a way in which a call went wrong.
type discrepancy struct{ cause, what, expected, actual string }

func (each *subject) isSettled() bool { return each.wrong != nil && each.wrong.Cause == causeWrong }

// assess counts a run, and accuses llc if the run contradicts the interpreter.
func (t trial) assess(got *machine.Result, vlen int, command llvm.Command) {
	if reason := t.inconclusive(got); reason != "" || got.Status == machine.NotRun {
		t.reason = cmp.Or(reason, t.reason)
		return
	}
	t.runs++
	d := t.compare(got)
	if d == nil || t.wrong != nil && d.cause != causeWrong {
		return
	}
	where, who := "On an emulated "+t.Machine.Name, "qemu"
	if t.Machine.IsNative() {
		where, who = "On the host's "+t.Machine.Name, "host"
	}
	if len(t.VLens) > 1 || t.Scalable {
		where += fmt.Sprint(" with VLEN=", vlen)
	}
	t.wrong = &verdict.Outcome{
		Verdict: verdict.LLVMWrong, Kind: verdict.WrongValue, Cause: d.cause, Judge: who, Command: command,
		Detail: where + ", llc's code " + d.what + ".", Expected: d.expected, Actual: d.actual,
		Input: t.call.Input, Witness: t.call.Input.String(),
	}
}

// patientSteps is how long a run may be in the interpreter for the time limit to be ample.
const patientSteps = 200_000

// inconclusive says why a call shows nothing about llc, or returns "".
func (t trial) inconclusive(got *machine.Result) string {
	runner := "QEMU"
	if t.Machine.IsNative() {
		runner = "the host"
	}
	switch status := got.Status; {
	case status == machine.Illegal && t.Unfamiliar:
		return runner + " lacks " + cmp.Or(got.Detail, "one of its instructions")
	case status == machine.NeedsSymbol:
		return "it needs " + got.Detail
	case status == machine.WrongCall && t.call.WrongCall(got).Unforeseen:
		return "it needs " + t.call.WrongCall(got).Called
	case status == machine.OutOfStack, status == machine.OutOfHeap:
		return "it needs more memory than the machine has"
	case status == machine.Slow, status == machine.TimedOut && t.call.Steps > patientSteps:
		return "it runs for too long"
	case status == machine.Lost:
		return runner + " fails on it"
	}
	return ""
}

func (t trial) compare(got *machine.Result) *discrepancy {
	stopped := func(cause, what string) *discrepancy { return &discrepancy{cause, what, "it returns", "it " + what} }
	switch got.Status {
	case machine.Faulted:
		return stopped(causeFault, "faults"+t.accessed(got.Addr))
	case machine.Misaligned:
		return stopped(causeFault, "faults on a misaligned access"+t.accessed(got.Addr))
	case machine.TimedOut:
		return stopped(causeFault, "does not return")
	case machine.Illegal, machine.Trapped:
		return stopped(causeTrap, "reaches a trap or an illegal instruction")
	case machine.WrongCall:
		return wrongCall(t.call.WrongCall(got))
	case machine.Clobbered:
		return &discrepancy{causeClobber, "returns with the stack pointer, a callee-saved register or its caller's " +
			"frame changed", "they are preserved", "one is changed"}
	}
	if lane := t.call.WrongResult(got); lane != nil {
		return wrongValue("returns a wrong value", "the result", lane)
	}
	return t.compareMemory(got)
}

func wrongCall(wrong harness.WrongCall) *discrepancy {
	if wrong.Lane != nil {
		return wrongValue("passes a wrong value to @"+wrong.Called, fmt.Sprint("argument ", wrong.Argument+1), wrong.Lane)
	}
	next := func(callee string) string {
		if callee == "" {
			return "it makes no further call"
		}
		return "it calls @" + callee + " next"
	}
	return &discrepancy{causeWrong, "makes a wrong call, or leaves one out", next(wrong.Due), next(wrong.Called)}
}

func wrongValue(what, place string, lane *harness.WrongLane) *discrepancy {
	if lane.Of > 1 {
		place = fmt.Sprintf("lane %d of %s", lane.Index, place)
	}
	expected := fmt.Sprintf("%s is %#x", place, lane.Want.Bits.And(lane.Want.Defined).Unsigned())
	if !lane.Want.Defined.IsAllOnes() {
		expected += fmt.Sprintf(" in the bits %#x", lane.Want.Defined.Unsigned())
	}
	return &discrepancy{causeWrong, what, expected, fmt.Sprintf("%s is %#x", place, lane.Got.Unsigned())}
}

func (t trial) compareMemory(got *machine.Result) *discrepancy {
	const shown = 16
	for i, want := range t.call.Objects {
		at := firstDifference(want.Memory, got.Memory[i])
		if at < 0 {
			continue
		}
		from := at &^ 3
		to, place := min(from+shown, len(want.After)), fmt.Sprintf("%s+%d", t.call.Input.ObjectName(want.Index), from)
		expected := strings.Fields(fmt.Sprintf("% x", want.After[from:to]))
		for k := range expected {
			if want.Ignore != nil && want.Ignore[from+k] == 0xff {
				expected[k] = "??"
			}
		}
		return &discrepancy{causeWrong, "leaves wrong bytes at " + place,
			place + " holds " + strings.Join(expected, " "), fmt.Sprintf("%s holds % x", place, got.Memory[i][from:to])}
	}
	if got.Stray != 0 {
		return &discrepancy{causeWrong, "writes outside its objects" + t.accessed(got.Stray),
			"no byte outside an object changes", "a byte changes" + t.accessed(got.Stray)}
	}
	return nil
}

// firstDifference returns the offset of the first byte that is wrong in a bit that matters, or -1.
func firstDifference(want interp.Memory, got []byte) int {
	if bytes.Equal(want.After, got) {
		return -1
	}
	for at, b := range want.After {
		wrong := b ^ got[at]
		if want.Ignore != nil {
			wrong &^= want.Ignore[at]
		}
		if wrong != 0 {
			return at
		}
	}
	return -1
}

// accessed spells an address, from the start of an object if one is near.
func (t trial) accessed(addr uint64) string {
	for i, object := range t.call.Objects {
		region := t.call.Memory[i]
		offset := int64(addr - region.Addr)
		if offset >= -machine.PageSize && offset < int64(len(region.Data))+machine.PageSize {
			return fmt.Sprintf(" at %s%+d (it has %d bytes)", t.call.Input.ObjectName(object.Index), offset, len(region.Data))
		}
	}
	if addr == 0 {
		return ""
	}
	return fmt.Sprintf(" at %#x", addr)
}
