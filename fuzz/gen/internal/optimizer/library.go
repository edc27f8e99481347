package optimizer

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// routines gives each function of the C library its result and its arguments: s is a string, d room to write to,
// n a size, c a character, i an int, # a numeral, 0 a null pointer and b a base. Of the result ?, only the sign counts.
var routines = strings.Fields(`memchr:sscn memchr:sscn memrchr:sscn strchr:ssc strrchr:ssc strstr:sss strpbrk:sss
	strspn:nss strcspn:nss strlen:ns strlen:ns strnlen:nsn memcmp:?ssn memcmp:?ssn bcmp:?ssn strcmp:?ss strncmp:?ssn
	strcpy:sds stpcpy:sds strncpy:sdsn stpncpy:sdsn strcat:sds strncat:sdsn memccpy:sdscn mempcpy:sdsn
	atoi:i# strtol:n#0b strtoul:n#0b ffs:ii abs:ii toascii:ii isdigit:?c isascii:?c`)

// library calls the C library on short constant strings, which LLVM folds or turns into loads and tests.
func (p *program) library() {
	if p.Chance(8) {
		p.format()
		return
	}
	name, signature, _ := strings.Cut(gen.Pick(p, routines...), ":")
	var args []*ir.Value
	for _, kind := range signature[1:] {
		args = append(args, p.libraryArgument(kind))
	}
	t := map[byte]*ir.Type{'s': ir.Ptr, 'n': p.Word, 'i': ir.I32, '?': ir.I32}[signature[0]]
	result := p.CallNamed(name, t, args...)
	switch pred := gen.Pick(p, ir.EQ, ir.NE); {
	case signature[0] == '?':
		result = p.Compare(gen.Pick(p, pred, pred, ir.SLT, ir.SGT), result, ir.ZeroOf(t))
	case p.Chance(45):
	case t == ir.Ptr:
		result = p.Compare(pred, result, gen.Pick(p, ir.ZeroOf(t), ir.ZeroOf(t), args[0]))
	default:
		result = p.Compare(pred, result, p.Small(t, 0, 1))
	}
	p.observe(result)
}

func (p *program) libraryArgument(kind rune) *ir.Value {
	switch kind {
	case 's':
		return p.text()
	case 'd':
		room := p.Param(ir.Ptr, ir.Attr{Name: "noalias"})
		p.store(ir.ZeroOf(ir.I8), p.Offset(room, p.Intn(4)))
		return room
	case 'n':
		return gen.Pick(p, p.Small(p.Word, 0, 3), p.Small(p.Word, 0, 8), p.Uniform(p.Word, 7))
	case 'c':
		character := gen.Pick(p, 0, 'a'+p.Intn(4), 'a'+p.Intn(4)) + gen.Pick(p, 0, 0, 0, 128, 256, -256)
		return gen.Pick(p, gen.Const(ir.I32, character), p.argument(ir.I32))
	case '#':
		return p.literal(gen.Pick(p, "", "", " ", "-", "+") + gen.Pick(p, "", "", "0", "0x") +
			gen.Pick(p, "", "7", "19", "fF", "2147483648", "9223372036854775808") + gen.Pick(p, "", "", "", "z", " "))
	case '0':
		return ir.ZeroOf(ir.Ptr)
	case 'b':
		return gen.Const(ir.I32, gen.Pick(p, 0, 0, 2, 8, 10, 16, 36))
	}
	return p.operand(ir.I32, 1)
}

// text returns an unknown string, a constant one, a part of that, or one of two.
func (p *program) text() *ir.Value {
	letters, first := make([]byte, p.Intn(6)), gen.Pick(p, 'a', 'a', 'a', 1, p.Intn(256))
	for i := range letters {
		letters[i] = byte(gen.When(p.Chance(94), first+gen.Pick(p, i, i, p.Intn(4))))
	}
	switch p.Weighted(55, 25, 14, 6) {
	case 1:
		return p.array(0)
	case 2:
		return p.element(ir.I8, p.literal(string(letters)), gen.Pick(p, p.Small(p.Word, 0, 1), p.Uniform(p.Word, 3)))
	case 3:
		return p.Select(p.argument(ir.I1), p.literal(string(letters)), p.text())
	}
	return p.literal(string(letters))
}

func (p *program) literal(text string) *ir.Value {
	return p.Table(ir.I8, len(text)+1, func(i int) *ir.Value { return gen.Const(ir.I8, int((text + "\x00")[i])) })
}

// format prints to a buffer, in the few formats that LLVM carries out itself.
func (p *program) format() {
	name, args, params := "sprintf", []*ir.Value{p.libraryArgument('d')}, []*ir.Type{ir.Ptr, ir.Ptr}
	if p.Chance(65) {
		name, args, params = "snprintf", append(args, p.libraryArgument('n')), []*ir.Type{ir.Ptr, p.Word, ir.Ptr}
	}
	if kind := gen.Pick(p, 's', 's', 'c', 0); kind != 0 {
		args = append(args, p.literal("%"+string(kind)), p.libraryArgument(kind))
	} else {
		args = append(args, p.literal(gen.Pick(p, "", "a", "abc", "a%%")))
	}
	if count := p.Call(p.Func.Module.Declare(name, ir.FuncType(ir.I32, true, params...)), args...); p.Chance(70) {
		p.observe(count)
	}
}
