package interp

import (
	"math/big"
	"math/bits"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func numberRoutines() map[string]routine {
	table := map[string]routine{
		"isdigit": {"ii", func(_ *machine, args []Lane) Lane { return truth(args[0].Bits-'0' < 10) }},
		"isascii": {"ii", func(_ *machine, args []Lane) Lane { return truth(args[0].Bits < 128) }},
		"toascii": {"ii", func(_ *machine, args []Lane) Lane { return plainLane(args[0].Bits & 127) }},
	}
	for names, model := range map[string]routine{
		"abs labs llabs": {"ii", abs}, "ffs ffsl ffsll": {"ii", ffs}, "fls flsl flsll": {"ii", fls},
		"htonl htons ntohl ntohs": {"ii", networkOrder}, "atoi atol atoll": {"ip", atoi},
		"strtol strtoll": {"ippi", strtol}, "strtoul strtoull": {"ippi", strtoul},
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = model
		}
	}
	return table
}

// truth is the result of a test, of which C says only whether it is zero.
func truth(holds bool) Lane {
	if holds {
		return Lane{Bits: 1, Free: ^uint64(0), state: chosen | nonzero}
	}
	return Lane{}
}

func abs(m *machine, args []Lane) Lane {
	x := m.signedArgument(0)
	result := plainLane(uint64(max(x, -x)))
	if x < 0 && result.Bits == args[0].Bits {
		m.undefined("abs of the least integer")
	}
	return result
}

func ffs(_ *machine, args []Lane) Lane {
	return plainLane(uint64(bits.Len64(args[0].Bits & -args[0].Bits)))
}

func fls(_ *machine, args []Lane) Lane { return plainLane(uint64(bits.Len64(args[0].Bits))) }

func networkOrder(m *machine, args []Lane) Lane {
	if m.bigEndian {
		return args[0]
	}
	return plainLane(bits.ReverseBytes64(args[0].Bits) >> (64 - m.routine.site.args[0].bits))
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func digitValue(c byte) int64 {
	if at := strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz", lowerCase(c)); at >= 0 {
		return int64(at)
	}
	return 36
}

// readInteger reads a number as strtol does, and returns its magnitude and where it ends.
func (m *machine) readInteger(p Lane, base int64) (size *big.Int, negative bool, end Lane) {
	text, at := append(m.text(p, unlimited), 0, 0, 0), 0
	for isSpace(text[at]) {
		at++
	}
	if negative = text[at] == '-'; negative || text[at] == '+' {
		at++
	}
	prefix := lowerCase(text[at+1])
	switch zero := text[at] == '0'; {
	case base < 0 || base == 1 || base > 36 || zero && prefix == 'b' && base <= 2:
		m.unsupported("a number whose base C libraries disagree on")
	case zero && prefix == 'x' && digitValue(text[at+2]) < 16 && (base == 0 || base == 16):
		base, at = 16, at+2
	case base == 0 && zero:
		base = 8
	case base == 0:
		base = 10
	}
	size, end = new(big.Int), p
	for ; digitValue(text[at]) < min(base, 36); at++ {
		size.Mul(size, big.NewInt(base)).Add(size, big.NewInt(digitValue(text[at])))
		end = past(p, uint64(at+1))
	}
	return size, negative, end
}

// clampSigned returns a number as the result of the routine, or the nearest that fits.
func (m *machine) clampSigned(size *big.Int, negative bool) (result Lane, fits bool) {
	most := lowBits(m.routine.site.dst.bits-1) + boolBit(negative)
	if fits = size.IsUint64() && size.Uint64() <= most; fits {
		most = size.Uint64()
	}
	if negative {
		most = -most
	}
	return plainLane(most), fits
}

func atoi(m *machine, args []Lane) Lane {
	size, negative, _ := m.readInteger(args[0], 10)
	result, fits := m.clampSigned(size, negative)
	if !fits {
		m.undefined("atoi of a number that does not fit")
	}
	return result
}

func (m *machine) convertInteger(args []Lane) (size *big.Int, negative bool) {
	size, negative, end := m.readInteger(args[0], m.signedArgument(2))
	if args[1].Bits != 0 && m.aligned(args[1], m.sizes.layout.Align(ir.Ptr)) {
		m.storePointer(args[1], end)
	}
	return size, negative
}

func strtol(m *machine, args []Lane) Lane {
	result, _ := m.clampSigned(m.convertInteger(args))
	return result
}

func strtoul(m *machine, args []Lane) Lane {
	size, negative := m.convertInteger(args)
	switch {
	case size.BitLen() > m.routine.site.dst.bits:
		return plainLane(^uint64(0))
	case negative:
		return plainLane(-size.Uint64())
	}
	return plainLane(size.Uint64())
}
