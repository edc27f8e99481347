package machine

// StubEntry is the driver's routine void (word callee, ptr frame, word argumentBytes), through which a stub learns
// what to do. The frame starts with the stub's arguments, and the routine puts its result after them.
const StubEntry = "__lockstep_answer"

// MaxArgumentBytes bounds the arguments of a stub.
const MaxArgumentBytes = 4096

// Answer is a call that a stub expects, and what it then does.
type Answer struct {
	Callee int // the stub's number, from 1
	// Optional says that the call may come at any time, and any number of times.
	Optional bool
	// Arguments must match in the bits of Mask. The lengths of all three are multiples of 8.
	Arguments, Mask, Result []byte
	Writes                  []Write
}

// Write is bytes that a stub stores.
type Write struct {
	// Base is the place in Arguments of a pointer from which Addr counts, or NoBase.
	Base int
	Addr int32
	Data []byte
}

// NoBase is the Base of a Write to a fixed address.
const NoBase = -1

func (a Answer) size() int {
	size := 24 + 2*len(a.Arguments) + len(a.Result)
	for _, w := range a.Writes {
		size += 16 + int(alignUp(uint64(len(w.Data)), 8))
	}
	return size
}

func answersSize(answers []Answer) (size int) {
	for _, a := range answers {
		size += a.size()
	}
	return size
}

func (image *Image) appendAnswer(out []byte, a Answer) []byte {
	var optional uint64
	if a.Optional {
		optional = 1
	}
	out = image.appendWords(out, uint64(a.size()), uint64(a.Callee), optional, uint64(len(a.Arguments)),
		uint64(len(a.Result)), uint64(len(a.Writes)))
	out = append(append(append(out, a.Arguments...), a.Mask...), a.Result...)
	for _, w := range a.Writes {
		out = image.appendWords(out, uint64(w.Base), uint64(w.Addr), uint64(len(w.Data)), 0)
		out = append(append(out, w.Data...), make([]byte, -len(w.Data)&7)...)
	}
	return out
}
