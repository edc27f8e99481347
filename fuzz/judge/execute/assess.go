package execute

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// The causes of a Report's Wrong. One fault often shows as a wrong value, a stray write or a bad address, depending
// on the input, so these share a cause and a reducer may move between them.
const (
	CauseWrongCode = "wrong machine code"
	CauseTrap      = "machine code traps"
	CauseClobber   = "machine code breaks the calling convention"
)

// discrepancy is a way in which a call went wrong.
type discrepancy struct{ cause, what, expected, actual string }

// assess counts a run, and accuses llc if the run contradicts the interpreter.
func (s *session) assess(t *trial, got *qemu.Result, vlen int) {
	var d *discrepancy
	stopped := func(cause, what string) *discrepancy { return &discrepancy{cause, what, "it returns", "it " + what} }
	switch got.Status {
	case qemu.Returned:
		if d = s.compareResult(t, got); d == nil {
			d = t.compareMemory(got)
		}
	case qemu.Faulted:
		d = stopped(CauseWrongCode, "faults"+t.accessed(got.Addr))
	case qemu.Misaligned:
		d = stopped(CauseWrongCode, "faults on a misaligned access"+t.accessed(got.Addr))
	case qemu.TimedOut:
		d = stopped(CauseWrongCode, "does not return")
	case qemu.Clobbered:
		d = &discrepancy{CauseClobber, "returns with the stack pointer or a callee-saved register changed",
			"they are preserved", "one is changed"}
	case qemu.Illegal:
		if t.strangeCode {
			t.NotExecuted = "QEMU lacks one of its instructions"
			return
		}
		d = stopped(CauseTrap, "reaches a trap or an illegal instruction")
	case qemu.NeedsSymbol:
		t.NotExecuted = "it needs " + got.Detail
		return
	case qemu.OutOfStack:
		t.NotExecuted = "it needs more stack than the guest has"
		return
	case qemu.Lost:
		t.NotExecuted = "QEMU fails on it"
		return
	default:
		return
	}
	t.Runs++
	if d == nil {
		return
	}
	where, witness := "On an emulated "+s.machine.String(), t.input.String()
	if vlen != 0 {
		where += fmt.Sprint(" with VLEN=", vlen)
		witness += fmt.Sprint(", VLEN=", vlen)
	}
	t.Wrong = &verdict.Outcome{
		Verdict: verdict.LLVMWrong, Kind: verdict.WrongValue, Cause: d.cause, Judge: "qemu",
		Detail: where + ", llc's code " + d.what + ".", Witness: witness, Expected: d.expected, Actual: d.actual,
		Command: s.command, Input: t.input,
	}
}

func (s *session) compareResult(t *trial, got *qemu.Result) *discrepancy {
	layout, vscale := t.f.Module.Layout, t.input.VScale
	want := lanesOf(t.result, t.f.Result(), layout, vscale)
	var lanes []ir.Int
	switch {
	case len(want) == 0:
		return nil
	case t.frame != nil:
		lanes = t.frame.resultLanes(got.Memory[len(got.Memory)-1], layout, vscale)
	default:
		word, width := got.Words[0], 8*s.machine.WordBytes()
		if width == 32 {
			word |= got.Words[1] << 32
		}
		// The callee owes its caller the extension too.
		attrs := t.f.RetAttrs
		if (attrs.Has("signext") || attrs.Has("zeroext")) && want[0].defined.IsAllOnes() && want[0].bits.Width() < width {
			want[0] = lane{ir.NewUint(width, widen(want[0].bits, attrs)), ir.AllOnes(width)}
		}
		lanes = []ir.Int{ir.NewUint(want[0].bits.Width(), word)}
	}
	for i, w := range want {
		if w.bits.Xor(lanes[i]).And(w.defined).IsZero() {
			continue
		}
		place := "the result"
		if len(want) > 1 {
			place = fmt.Sprintf("lane %d of the result", i)
		}
		expected := fmt.Sprintf("%s is %#x", place, w.bits.And(w.defined).Unsigned())
		if !w.defined.IsAllOnes() {
			expected += fmt.Sprintf(" in the bits %#x", w.defined.Unsigned())
		}
		actual := fmt.Sprintf("%s is %#x", place, lanes[i].Unsigned())
		return &discrepancy{CauseWrongCode, "returns a wrong value", expected, actual}
	}
	return nil
}

func (t *trial) compareMemory(got *qemu.Result) *discrepancy {
	const shown = 16
	for i, want := range t.want {
		at := firstDifference(want, got.Memory[i])
		if at < 0 {
			continue
		}
		from := at &^ 3
		to, place := min(from+shown, len(want.After)), fmt.Sprintf("%s+%d", t.input.ObjectName(t.objects[i]), from)
		expected := strings.Fields(fmt.Sprintf("% x", want.After[from:to]))
		for k := range expected {
			if want.Ignore != nil && want.Ignore[from+k] == 0xff {
				expected[k] = "??"
			}
		}
		return &discrepancy{CauseWrongCode, "leaves wrong bytes at " + place,
			place + " holds " + strings.Join(expected, " "), fmt.Sprintf("%s holds % x", place, got.Memory[i][from:to])}
	}
	if got.Stray != 0 {
		return &discrepancy{CauseWrongCode, "writes outside its objects" + t.accessed(got.Stray),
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
func (t *trial) accessed(addr uint64) string {
	for i, index := range t.objects {
		region := t.call.Memory[i]
		if offset := int64(addr - region.Addr); offset >= -qemu.PageSize && offset < int64(len(region.Data))+qemu.PageSize {
			return fmt.Sprintf(" at %s%+d (it has %d bytes)", t.input.ObjectName(index), offset, len(region.Data))
		}
	}
	if addr == 0 {
		return ""
	}
	return fmt.Sprintf(" at %#x", addr)
}
