package machine

import (
	"bytes"
	"debug/elf"
	"slices"
)

// Status says how a call ended.
type Status uint8

// The statuses. The driver reports those down to NotRun, by these numbers.
const (
	Returned    Status = iota
	Faulted            // it touched memory that it may not; Addr says where, if the machine tells
	Misaligned         // an instruction that needs an aligned address did not get one
	Illegal            // the processor does not know an instruction; Detail may name its extension
	TimedOut           // it used up its processor time
	Clobbered          // it returned with the stack pointer, a callee-saved register or its caller's frame changed
	WrongCall          // it called a stub out of turn or with other arguments, or left out a call
	OutOfHeap          // it needs more from malloc than the guest has
	NotRun             // an earlier call of its group timed out
	Trapped            // it reached an instruction that is meant to trap, or divided by zero
	Slow               // it used up its time while in the run-time library
	NeedsSymbol        // it reached a symbol that nothing defines, named by Detail
	OutOfStack         // it needs more stack than the guest has
	Lost               // the process itself failed in this group of calls; Detail says how
)

// Result is what a call did.
type Result struct {
	Status Status
	Detail string
	PC     uint64    // where it was stopped
	Addr   uint64    // that it failed to access
	Words  [2]uint64 // the result registers
	// Memory has the final content of each of the call's regions. An unchanged one is the region's own Data.
	Memory [][]byte
	// Stray is the first address in a guard zone that was overwritten, or 0.
	Stray uint64

	// Of a WrongCall: the place of the Answer that was due, and the stub that was called instead, or 0 for none.
	Due, Callee int
	Arguments   []byte
}

// The records of guest/guest.h.
const (
	greeting    = 0x10c857e9
	outcomeSize = 40
	changeSize  = 12
)

// readResult decodes the driver's report on one call. It reports false if the output ends or is damaged.
func (image *Image) readResult(output []byte, call Call) (result Result, rest []byte, ok bool) {
	order := image.machine.order()
	word := func(i int) int { return int(order.Uint32(output[4*i:])) }
	if len(output) < outcomeSize || word(0) > int(NotRun) || word(3) > len(call.Answers) ||
		word(5) > len(output)-outcomeSize {
		return result, nil, false
	}
	result = Result{
		Status: Status(word(0)), PC: uint64(word(1)), Addr: uint64(word(2)), Due: word(3), Callee: word(4),
		Words: [2]uint64{order.Uint64(output[24:]), order.Uint64(output[32:])}, Memory: make([][]byte, len(call.Memory)),
		Arguments: output[outcomeSize:][:word(5)],
	}
	for i, r := range call.Memory {
		result.Memory[i] = r.Data
	}
	for output = output[outcomeSize+word(5):]; len(output) >= 4; output = output[changeSize:] {
		addr := uint64(word(0))
		if addr == 0 {
			image.explain(&result)
			return result, output[4:], true
		}
		if len(output) < changeSize || addr%8 != 0 || !image.Writable(addr, 8) {
			break
		}
		image.applyChange(&result, call.Memory, addr, output[4:changeSize])
	}
	return result, nil, false
}

// applyChange records 8 new bytes at addr, in the regions that hold them or as a write to a guard zone.
func (image *Image) applyChange(result *Result, regions []Region, addr uint64, now []byte) {
	covered := 0 // a bit for each of the bytes
	for i, r := range regions {
		from, to := max(addr, r.Addr), min(addr+uint64(len(now)), r.end())
		if from >= to {
			continue
		}
		if &result.Memory[i][0] == &r.Data[0] {
			result.Memory[i] = slices.Clone(r.Data)
		}
		copy(result.Memory[i][from-r.Addr:], now[from-addr:to-addr])
		covered |= 1<<(to-addr) - 1<<(from-addr)
	}
	if covered == 0xff || result.Stray != 0 {
		return
	}
	before := image.appendContent(nil, span{addr: addr, end: addr + uint64(len(now))}, nil)
	for i := range now {
		if covered>>i&1 == 0 && now[i] != before[i] {
			result.Stray = addr + uint64(i)
			return
		}
	}
}

// explain tells apart the endings that are no fault of the code, or that always are.
func (image *Image) explain(result *Result) {
	name, missing := image.missingAt(result.Addr)
	switch status := result.Status; {
	case status == Faulted && missing:
		result.Status, result.Detail = NeedsSymbol, name
	case status == Faulted && result.Addr >= stackGuard && result.Addr < stackStart:
		result.Status = OutOfStack
	case status == TimedOut && result.PC >= codeStart && result.PC < image.symbols["__lockstep_library_end"]:
		result.Status = Slow
	case status == Illegal:
		image.explainIllegal(result)
	}
}

func (image *Image) explainIllegal(result *Result) {
	var code []byte
	for _, s := range image.segments {
		if s.addr == codeStart && result.PC-s.addr+4 <= uint64(len(s.data)) && result.PC >= s.addr {
			code = s.data[result.PC-s.addr:]
		}
	}
	const ud2, evex, brk, brkMask = "\x0f\x0b", 0x62, 0xd420, 0xffe0
	switch arch := image.machine.elf; {
	case code == nil, // it has jumped to where no code is
		arch == elf.EM_X86_64 && bytes.HasPrefix(code, []byte(ud2)),
		arch == elf.EM_AARCH64 && (uint16(code[3])<<8|uint16(code[2]))&brkMask == brk:
		result.Status = Trapped
	case arch == elf.EM_X86_64 && code[0] == evex:
		result.Detail = "AVX-512"
	}
}
