package interp

import (
	"bytes"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// formatter does the work of printf.
type formatter struct {
	printed

	machine *machine
	next    argumentSource
	sources []source // the strings that were read
}

type source struct {
	start Lane
	size  uint64
}

// conversion is one % of a format.
type conversion struct {
	flags, length    string
	width, precision int // the precision is negative if none is given
	verb             byte
}

func (c *conversion) has(flag byte) bool { return strings.IndexByte(c.flags, flag) >= 0 }

var conversionSyntax = regexp.MustCompile(`^%([-+ #0]*)(\*|\d*)(\.\*|\.\d*|)(hh|ll|[hljztL]|)([diuoxXcspfFeEgG%])`)

func (f *formatter) read(p Lane, limit uint64) []byte {
	text := f.machine.text(p, limit)
	f.sources = append(f.sources, source{p, min(uint64(len(text))+1, limit)})
	return text
}

func (f *formatter) format(p Lane) {
	const widest = 1 << 16
	m := f.machine
	for rest := f.read(p, unlimited); len(rest) > 0 && !m.halted; {
		if rest[0] != '%' {
			f.text, rest = append(f.text, rest[0]), rest[1:]
			continue
		}
		parts := conversionSyntax.FindSubmatch(rest)
		if parts == nil {
			m.unsupported("a format of printf that is not modelled")
			return
		}
		c := conversion{flags: string(parts[1]), length: string(parts[4]), verb: parts[5][0], precision: -1}
		if c.width = f.count(parts[2]); c.width < 0 {
			c.flags, c.width = c.flags+"-", -c.width
		}
		if len(parts[3]) > 0 {
			c.precision = f.count(parts[3][1:])
		}
		if c.width > widest || c.precision > widest && c.verb != 's' || c.length != "" && (c.verb == 's' || c.verb == 'c') {
			m.unsupported("a format of printf that is not modelled")
			return
		}
		f.convert(&c)
		rest = rest[len(parts[0]):]
	}
}

// count reads a width or a precision.
func (f *formatter) count(digits []byte) int {
	if string(digits) == "*" {
		return int(int32(f.decisive(ir.I32).Bits))
	}
	n, _ := strconv.ParseInt(string(digits), 10, 32)
	return int(n)
}

// argument takes the next argument. One that is an integer of another width is undefined in C, but common, and
// harmless to what follows, so it only counts as free.
func (f *formatter) argument(t *ir.Type) ([]Lane, *ir.Type) {
	m := f.machine
	words, given := f.next(t)
	switch {
	case m.halted:
	case given == nil || given.IsFloat() != t.IsFloat() || given.IsFloat() && formatOf(given) == nil ||
		t == ir.Double && given != t || t.IsPointer() && !given.IsPointer():
		m.undefined("the arguments of printf do not suit its format")
	case !m.demandDefined(summary(words), "poison or undef is printed"):
	case !t.IsFloat() && m.sizes.shape(given).bits != m.sizes.shape(t).bits:
		return []Lane{chosenLane(words[0].Bits, 64)}, t
	default:
		return words, given
	}
	return make([]Lane, 2), t
}

// decisive takes an argument that cannot stand for just any short text.
func (f *formatter) decisive(t *ir.Type) Lane {
	words, _ := f.argument(t)
	if !words[0].exact() || !t.IsPointer() {
		f.machine.demand(words[0], "poison or undef is printed")
	}
	return words[0]
}

func (f *formatter) convert(c *conversion) {
	start, loose := len(f.text), false
	switch c.verb {
	case '%':
		f.text = append(f.text, '%')
	case 'c':
		f.pad(c, "", string([]byte{byte(f.decisive(ir.I32).Bits)}), false)
	case 's':
		most := unlimited
		if c.precision >= 0 {
			most = uint64(c.precision)
		}
		f.pad(c, "", string(f.read(f.decisive(ir.Ptr), most)), false)
	case 'p':
		words, _ := f.argument(ir.IntType(f.machine.pointerBits))
		f.pad(c, "0x", strconv.FormatUint(words[0].Bits, 16), false)
		loose = true
	case 'd', 'i', 'u', 'o', 'x', 'X':
		loose = f.integer(c)
	default:
		loose = f.float(c)
	}
	if loose {
		f.loose = append(f.loose, extent{int64(start), int64(len(f.text))})
	}
}

func (f *formatter) pad(c *conversion, prefix, body string, zeros bool) {
	if c.verb >= 'A' && c.verb <= 'Z' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	missing := max(c.width-len(prefix)-len(body), 0)
	switch {
	case c.has('-'):
		body += strings.Repeat(" ", missing)
	case zeros && c.has('0'):
		prefix += strings.Repeat("0", missing)
	default:
		prefix = strings.Repeat(" ", missing) + prefix
	}
	f.machine.fuel -= missing / 16
	f.text = append(append(f.text, prefix...), body...)
}

func (c *conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has('+'):
		return "+"
	case c.has(' '):
		return " "
	}
	return ""
}

func (f *formatter) integer(c *conversion) (loose bool) {
	width := 32
	switch c.length {
	case "ll", "j", "L":
		width = 64
	case "l", "z", "t":
		width = f.machine.pointerBits
	}
	words, _ := f.argument(ir.IntType(width))
	if strings.HasPrefix(c.length, "h") {
		width = 32 >> len(c.length)
	}
	x, base, prefix := words[0].Bits&lowBits(width), 10, ""
	switch c.verb {
	case 'd', 'i':
		signed := signExtend(x, width)
		x, prefix = uint64(max(signed, -signed)), c.sign(signed < 0)
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; c.has('#') && x != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(x, base)
	if x == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if c.verb == 'o' && c.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	f.pad(c, prefix, digits, c.precision < 0)
	return words[0].Free&lowBits(width) != 0
}

func (f *formatter) float(c *conversion) (loose bool) {
	t := ir.Double
	if c.length == "L" {
		t = f.machine.program.longDouble()
	}
	words, t := f.argument(t)
	x := formatOf(t).unpack(gatherInt(words, t.Bits))
	switch {
	case x.Float == nil:
		f.pad(c, "", "nan", false)
	case x.IsInf():
		f.pad(c, c.sign(x.Signbit()), "inf", false)
	default:
		f.pad(c, c.sign(x.Signbit()), c.decimal(new(big.Float).Abs(x.Float)), true)
	}
	return summary(words).Free != 0 || x.Float == nil || x.irregular
}

// decimal spells a number that is finite and not negative.
func (c *conversion) decimal(x *big.Float) string {
	style, precision := lowerCase(c.verb), c.precision
	if precision < 0 {
		precision = 6
	}
	shortest := style == 'g' && !c.has('#')
	if style == 'g' {
		style, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(x.Text('e', precision), "e")
		if exponent, _ := strconv.Atoi(power); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	digits, power, scientific := bytes.Cut(x.Append(nil, style, precision), []byte("e"))
	if precision > 0 && shortest {
		digits = bytes.TrimSuffix(bytes.TrimRight(digits, "0"), []byte("."))
	}
	text := string(digits)
	if precision == 0 && c.has('#') {
		text += "."
	}
	if scientific {
		text += "e" + string(power)
	}
	return text
}
