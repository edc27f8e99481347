package interp

import (
	"bytes"
	"strconv"
)

const unlimited = ^uint64(0)

func stringRoutines() map[string]routine {
	table := map[string]routine{
		"memcpy": {"pwpi", memcpy}, "mempcpy": {"pwpi", mempcpy}, "memmove": {"pwpi", memmove},
		"bcopy": {"vpwi", bcopy}, "memset": {"pwii", memset}, "bzero": {"vwi", bzero}, "memccpy": {"pwpii", memccpy},
		"memchr": {"ppii", memchr}, "memrchr": {"ppii", memrchr}, "memcmp": {"ippi", memcmp}, "bcmp": {"ippi", bcmp},
		"strlen": {"ip", strlen}, "strnlen": {"ipi", strlen}, "wcslen": {"ip", wcslen},
		"strcmp": {"ipp", strcmp}, "strncmp": {"ippi", strcmp},
		"strcasecmp": {"ipp", strcasecmp}, "strncasecmp": {"ippi", strcasecmp},
		"strcpy": {"pwp", strcpy}, "stpcpy": {"pwp", stpcpy}, "strncpy": {"pwpi", strncpy}, "stpncpy": {"pwpi", stpncpy},
		"strcat": {"pwp", strcat}, "strncat": {"pwpi", strcat}, "strlcpy": {"iwpi", strlcpy}, "strlcat": {"iwpi", strlcat},
		"strdup": {"pp", strdup}, "strndup": {"ppi", strdup},
		"strchr": {"ppi", strchr}, "strrchr": {"ppi", strrchr}, "strstr": {"ppp", strstr}, "strpbrk": {"ppp", strpbrk},
		"strspn": {"ipp", strspn}, "strcspn": {"ipp", strcspn},
	}
	for _, size := range []uint64{4, 8, 16} {
		table["memset_pattern"+strconv.Itoa(int(size))] = routine{"vwpi", func(m *machine, args []Lane) Lane {
			m.dereferenceable(args[1], size)
			for done := uint64(0); done < args[2].Bits && m.step(); done += size {
				m.copyApart(past(args[0], done), args[1], min(size, args[2].Bits-done))
			}
			return Lane{}
		}}
	}
	return table
}

// step pays for one round of a routine's loop, and reports whether the run goes on.
func (m *machine) step() bool {
	if m.fuel--; m.fuel < 0 {
		m.halt(OutOfFuel, "the run takes too many steps")
	}
	return !m.halted
}

// element reads character i of a string, whatever it holds.
func (m *machine) element(p Lane, i, size uint64) Lane {
	var c [1]Lane
	if m.step() {
		m.load(c[:], intShape(1, 8*int(size)), past(p, i*size), 1)
	}
	return c[0]
}

// character reads a byte that decides how a routine goes on. It is 0 if the run has ended.
func (m *machine) character(p Lane, i uint64) byte {
	if c := m.element(p, i, 1); m.demand(c, "the C library reads poison or undef") && !m.halted {
		return byte(c.Bits)
	}
	return 0
}

// text reads a string without its terminator, or at most limit bytes of it.
func (m *machine) text(p Lane, limit uint64) []byte {
	var text []byte
	for i := uint64(0); i < limit; i++ {
		c := m.character(p, i)
		if c == 0 {
			break
		}
		text = append(text, c)
	}
	return text
}

// limit returns the bound that the n form of a routine has as argument i.
func limit(args []Lane, i int) uint64 {
	if i < len(args) {
		return args[i].Bits
	}
	return unlimited
}

// apart ends the run if what a routine writes overlaps what it reads.
func (m *machine) apart(dst Lane, written uint64, src Lane, read uint64) {
	if written != 0 && read != 0 && (dst.Bits-src.Bits < read || src.Bits-dst.Bits < written) {
		m.undefined("the C library copies between overlapping ranges")
	}
}

func (m *machine) copyApart(dst, src Lane, size uint64) {
	if m.apart(dst, size, src, size); !m.halted {
		m.copyMemory(dst, src, size, 1, 1, true)
	}
}

// copyText copies n characters of a string and pads them with zeros to size.
func (m *machine) copyText(dst, src Lane, n, size uint64) {
	m.apart(dst, size, src, min(n+1, size))
	if m.copyApart(dst, src, n); !m.halted {
		m.setMemory(past(dst, n), Lane{}, size-n, 1)
	}
}

func memcpy(m *machine, args []Lane) Lane {
	m.copyMemory(args[0], args[1], args[2].Bits, 1, 1, true)
	return args[0]
}

func mempcpy(m *machine, args []Lane) Lane { return past(memcpy(m, args), args[2].Bits) }

func memmove(m *machine, args []Lane) Lane {
	m.copyMemory(args[0], args[1], args[2].Bits, 1, 1, false)
	return args[0]
}

func bcopy(m *machine, args []Lane) Lane { return memmove(m, []Lane{args[1], args[0], args[2]}) }

func memset(m *machine, args []Lane) Lane {
	m.setMemory(args[0], Lane{Bits: args[1].Bits & 0xff}, args[2].Bits, 1)
	return args[0]
}

func bzero(m *machine, args []Lane) Lane { return memset(m, []Lane{args[0], {}, args[1]}) }

func memccpy(m *machine, args []Lane) Lane {
	found, n := memchr(m, args[1:]), args[3].Bits
	if found.Bits != 0 {
		n = found.Bits - args[1].Bits + 1
	}
	if m.copyApart(args[0], args[1], n); found.Bits == 0 {
		return Lane{}
	}
	return past(args[0], n)
}

func memchr(m *machine, args []Lane) Lane {
	for i := uint64(0); i < args[2].Bits && !m.halted; i++ {
		if m.character(args[0], i) == byte(args[1].Bits) {
			return past(args[0], i)
		}
	}
	return Lane{}
}

func memrchr(m *machine, args []Lane) Lane {
	if args[2].Bits != 0 {
		m.dereferenceable(args[0], args[2].Bits)
	}
	for i := args[2].Bits; i > 0 && !m.halted; i-- {
		if m.character(args[0], i-1) == byte(args[1].Bits) {
			return past(args[0], i-1)
		}
	}
	return Lane{}
}

// order is the result of a comparison that found two bytes to differ. Only its sign is specified.
func order(x, y uint64) Lane {
	return Lane{Bits: x - y, Free: ^uint64(0), state: chosen | nonzero | signKnown}
}

// memcmp may read all bytes, whichever differs first. LLVM turns it into loads and forms it from them, so poison gives
// poison and is not undefined.
func memcmp(m *machine, args []Lane) (result Lane) {
	n := args[2].Bits
	for _, p := range args[:2] {
		if n != 0 && !m.halted {
			m.dereferenceable(p, n)
		}
	}
	for i := uint64(0); i < n && !m.halted; i++ {
		x, y := m.element(args[0], i, 1), m.element(args[1], i, 1)
		switch {
		case x.Poison() || y.Poison():
			return Lane{state: shaky}
		case result.state != 0:
		case x.Free|y.Free != 0:
			result = chosenLane((x.Bits - y.Bits), 64)
		case x.Bits != y.Bits:
			result = order(x.Bits, y.Bits)
		}
	}
	return result
}

func bcmp(m *machine, args []Lane) Lane {
	result := memcmp(m, args)
	result.state &^= signKnown
	return result
}

func (m *machine) compareText(args []Lane, fold func(byte) byte) Lane {
	if m.strict && len(args) == 2 {
		m.text(args[0], unlimited) // both must be strings, even if they differ early
		m.text(args[1], unlimited)
	}
	for i := uint64(0); i < limit(args, 2); i++ {
		x, y := fold(m.character(args[0], i)), fold(m.character(args[1], i))
		if x != y {
			return order(uint64(x), uint64(y))
		}
		if x == 0 {
			break
		}
	}
	return Lane{}
}

func strcmp(m *machine, args []Lane) Lane { return m.compareText(args, func(c byte) byte { return c }) }

func strcasecmp(m *machine, args []Lane) Lane { return m.compareText(args, lowerCase) }

func lowerCase(c byte) byte {
	if c >= 'A' && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func (m *machine) textLength(p Lane, limit uint64) uint64 { return uint64(len(m.text(p, limit))) }

func strlen(m *machine, args []Lane) Lane { return plainLane(m.textLength(args[0], limit(args, 1))) }

// wcslen takes the size of a character from the module, as LLVM does.
func wcslen(m *machine, args []Lane) (length Lane) {
	size := m.program.wideCharacterSize()
	if size != 2 && size != 4 {
		m.unsupported("wcslen in a module without wchar_size")
	}
	if m.strict && !m.halted {
		m.aligned(args[0], size) // LLVM also forms the call from loads that are not
	}
	for !m.halted {
		if c := m.element(args[0], length.Bits, size); !m.demand(c, "the C library reads poison or undef") || c.Bits == 0 {
			break
		}
		length.Bits++
	}
	return length
}

func stpcpy(m *machine, args []Lane) Lane {
	n := m.textLength(args[1], unlimited)
	m.copyText(args[0], args[1], n, n+1)
	return past(args[0], n)
}

func strcpy(m *machine, args []Lane) Lane {
	stpcpy(m, args)
	return args[0]
}

func stpncpy(m *machine, args []Lane) Lane {
	n := m.textLength(args[1], args[2].Bits)
	m.copyText(args[0], args[1], n, args[2].Bits)
	return past(args[0], n)
}

func strncpy(m *machine, args []Lane) Lane {
	stpncpy(m, args)
	return args[0]
}

func strcat(m *machine, args []Lane) Lane {
	used, n := m.textLength(args[0], unlimited), m.textLength(args[1], limit(args, 2))
	m.apart(args[0], used+n+1, args[1], min(n+1, limit(args, 2)))
	m.copyText(past(args[0], used), args[1], n, n+1)
	return args[0]
}

func strlcpy(m *machine, args []Lane) Lane {
	n, size := m.textLength(args[1], unlimited), args[2].Bits
	if size != 0 {
		m.apart(args[0], min(n+1, size), args[1], n+1)
		m.copyText(args[0], args[1], min(n, size-1), min(n+1, size))
	}
	return plainLane(n)
}

func strlcat(m *machine, args []Lane) Lane {
	used := m.textLength(args[0], args[2].Bits)
	return past(strlcpy(m, []Lane{past(args[0], used), args[1], plainLane(args[2].Bits - used)}), used)
}

func strdup(m *machine, args []Lane) Lane {
	n := m.textLength(args[0], limit(args, 1))
	p := m.allocateBlock(n+1, mallocAlignment)
	m.copyText(p, args[0], n, n+1)
	return p
}

// found returns the address of character i, or null if that is negative.
func found(p Lane, i int) Lane {
	if i < 0 {
		return Lane{}
	}
	return past(p, uint64(i))
}

// These read the whole string, as LLVM assumes they may.

func strchr(m *machine, args []Lane) Lane {
	return found(args[0], bytes.IndexByte(append(m.text(args[0], unlimited), 0), byte(args[1].Bits)))
}

func strrchr(m *machine, args []Lane) Lane {
	return found(args[0], bytes.LastIndexByte(append(m.text(args[0], unlimited), 0), byte(args[1].Bits)))
}

func strstr(m *machine, args []Lane) Lane {
	return found(args[0], bytes.Index(m.text(args[0], unlimited), m.text(args[1], unlimited)))
}

// span counts the leading characters that are all in a set or all outside it, and reports whether more follow.
func (m *machine) span(args []Lane, inside bool) (n uint64, more bool) {
	text, set := m.text(args[0], unlimited), m.text(args[1], unlimited)
	for i, c := range text {
		if bytes.IndexByte(set, c) >= 0 != inside {
			return uint64(i), true
		}
	}
	return uint64(len(text)), false
}

func strspn(m *machine, args []Lane) Lane {
	n, _ := m.span(args, true)
	return plainLane(n)
}

func strcspn(m *machine, args []Lane) Lane {
	n, _ := m.span(args, false)
	return plainLane(n)
}

func strpbrk(m *machine, args []Lane) Lane {
	if n, more := m.span(args, false); more {
		return past(args[0], n)
	}
	return Lane{}
}

// wideCharacterSize returns the module's wchar_size, or 0.
func (p *Program) wideCharacterSize() uint64 {
	for _, list := range p.module.Named {
		for _, flag := range list.Nodes {
			if list.Name == "llvm.module.flags" && len(flag.Fields) == 3 && flag.Fields[1].Text == `!"wchar_size"` {
				return fieldNumber(flag.Fields[2])
			}
		}
	}
	return 0
}
