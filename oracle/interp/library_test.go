package interp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

// script is a main function that prints what it computes, for both the interpreter and the real C library to run.
type script struct {
	globals, body strings.Builder
	declared      map[string]string
	lines         []string // what each printed line is about
	values        int
}

func (s *script) text(content string) string {
	s.values++
	fmt.Fprintf(&s.globals, "@s%d = constant [%d x i8] c\"%s\\00\"\n", s.values, len(content)+1,
		strings.ReplaceAll(content, "\n", `\0A`))
	return fmt.Sprintf("ptr @s%d", s.values)
}

// do adds an instruction, and returns its result with the type.
func (s *script) do(t, format string, args ...any) string {
	s.values++
	fmt.Fprintf(&s.body, "%%v%d = %s\n", s.values, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%s %%v%d", t, s.values)
}

func (s *script) call(t, name string, args ...string) string {
	var types []string
	for _, arg := range args {
		end := max(strings.IndexByte(arg, ' '), strings.IndexByte(arg, '>')+1)
		types = append(types, arg[:end])
	}
	if s.declared == nil {
		s.declared = map[string]string{}
	}
	s.declared[name] = fmt.Sprintf("declare %s @%s(%s)\n", t, name, strings.Join(types, ", "))
	return s.do(t, "call %s @%s(%s)", t, name, strings.Join(args, ", "))
}

func (s *script) print(about, format string, args ...string) {
	s.lines = append(s.lines, about)
	s.do("i32", "call i32 (ptr, ...) @printf(%s)", strings.Join(append([]string{s.text(format + "\n")}, args...), ", "))
}

// printBits prints a value of 65 to 128 bits.
func (s *script) printBits(about, value string, width int) {
	whole := s.do(fmt.Sprint("i", width), "bitcast %s to i%d", value, width)
	high := s.do(fmt.Sprint("i", width), "lshr %s, 64", whole)
	s.print(about, "%lx %lx", s.do("i64", "trunc %s to i64", high), s.do("i64", "trunc %s to i64", whole))
}

func (s *script) check(t *testing.T) {
	text := "target triple = \"x86_64-linux-gnu\"\ndeclare i32 @printf(ptr, ...)\n" + s.globals.String()
	for _, line := range s.declared {
		text += line
	}
	text += "define i32 @main() {\n" + s.body.String() + "ret i32 0\n}"
	module := parse(t, text)
	var got []string
	interp.NewProgram(module).Explore(module.Func("main"), interp.Options{Fuel: 1e7}, func(run *interp.Run) bool {
		require.Equal(t, interp.Returned, run.Outcome, "%s at %s", run.Reason, run.At)
		got = strings.Split(run.Output(), "\n")
		return false
	})
	want := strings.Split(string(tool(t, text, "lli", "-O0", "-mattr=+ssse3")), "\n")
	require.Len(t, got, len(want))
	for i, about := range s.lines {
		assert.Equal(t, want[i], got[i], about)
	}
}

func TestPrintfAgreesWithTheCLibrary(t *testing.T) {
	var s script
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	for range 400 {
		format := "%" + pick("", "", "-", "+", " ", "#", "0", "+0", "#0") + pick("", "", "3", "12") +
			pick("", "", ".", ".0", ".1", ".4", ".17")
		value := fmt.Sprint("i32 ", int32(r.Uint32())>>r.IntN(33))
		switch r.IntN(4) {
		case 0:
			format += pick("", "h", "hh") + pick("d", "i", "u", "o", "x", "X")
		case 1:
			format, value = format+pick("l", "ll", "z")+pick("d", "u", "x"), fmt.Sprint("i64 ", int64(r.Uint64())>>r.IntN(64))
		case 2:
			x := []float64{0, 0.5, 2.5, 99999.5, 1e-5, math.Inf(-1), r.NormFloat64() * math.Pow10(r.IntN(40)-20)}[min(r.IntN(12), 6)]
			format, value = format+pick("f", "e", "g", "G"), fmt.Sprintf("double 0x%016X", math.Float64bits(x))
		default:
			format, value = "%"+pick("", "-")+pick("", "7")+pick("", ".2")+"s", s.text(pick("", "a", "hello"))
		}
		s.print(format+" of "+value, "["+format+"]", value)
	}
	s.print("stars", "%*d|%-*d|%.*s|%c%%|%Lf", "i32 -4", "i32 1", "i32 3", "i32 2", "i32 1", s.text("xy"), "i32 65",
		"x86_fp80 0xK4005A6AAAAAAAAAAAAAB")
	s.check(t)
}

func TestStringsAgreeWithTheCLibrary(t *testing.T) {
	var s script
	texts := []string{"", "a", "abcab", "ab", "B", " -0x1fz", "077", "99999999999999999999", "+"}
	for _, a := range texts {
		for _, b := range texts[:5] {
			p, q, about := s.text(a), s.text(b), fmt.Sprintf(" of %q, %q", a, b)
			place := func(found string) string {
				distance := s.do("i64", "sub %s, %s", s.do("i64", "ptrtoint %s to i64", found),
					strings.TrimPrefix(s.do("i64", "ptrtoint %s to i64", p), "i64"))
				return s.do("i64", "select %s, i64 -1, %s", s.do("i1", "icmp eq %s, null", found), distance)
			}
			letter, n := fmt.Sprint("i32 ", (b + "\x00")[0]), fmt.Sprint("i64 ", len(b))
			s.print("searches"+about, "%ld %ld %ld %ld %ld %ld %ld", place(s.call("ptr", "strstr", p, q)),
				place(s.call("ptr", "strpbrk", p, q)), place(s.call("ptr", "strchr", p, letter)),
				place(s.call("ptr", "strrchr", p, letter)), s.call("i64", "strspn", p, q), s.call("i64", "strcspn", p, q),
				s.call("i64", "strnlen", p, n))
			buffer := s.call("ptr", "calloc", "i64 40", "i64 1")
			s.call("ptr", "strncat", s.call("ptr", "strcpy", buffer, q), p, n)
			s.print("strncat"+about, "%s", buffer)
			s.print("strncpy"+about, "%s %s", s.call("ptr", "stpncpy", buffer, p, n), buffer)
		}
		for _, base := range []string{"i32 0", "i32 10", "i32 16"} {
			end := s.do("ptr", "alloca ptr")
			signed, unsigned := s.call("i64", "strtol", s.text(a), end, base), s.call("i64", "strtoul", s.text(a), end, base)
			s.print("strtol of "+a+base, "%ld %lu %s", signed, unsigned, s.do("ptr", "load ptr, %s", end))
		}
	}
	s.check(t)
}

func TestWideFloatsAgreeWithTheHost(t *testing.T) {
	var s script
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 240 {
		kind, width := []string{"x86_fp80", "fp128"}[i%2], 80+48*(i%2)
		draw := func() string {
			head := []uint64{1, 20, 0x3fc0, 0x3ffe, 0x3fff, 0x4003, 0x403d, 0x7ffe}[r.IntN(8)] | r.Uint64()&0x8000
			digits := r.Uint64() << r.IntN(64)
			if width == 80 {
				return fmt.Sprintf("0xK%04X%016X", head, digits|1<<63)
			}
			return fmt.Sprintf("0xL%016X%04X%012X", digits, head, r.Uint64()>>16)
		}
		a, b := kind+" "+draw(), draw()
		for _, op := range []string{"fadd", "fsub", "fmul", "fdiv"} {
			s.printBits(op+" "+a+", "+b, s.do(kind, "%s %s, %s", op, a, b), width)
		}
		whole := s.call("i32", fmt.Sprint("llvm.fptosi.sat.i32.f", width), a)
		narrow := s.do("i64", "bitcast %s to i64", s.do("double", "fptrunc %s to double", a))
		s.print("conversions of "+a, "%d %lx", whole, narrow)
		if width == 80 {
			name := []string{"floor", "ceil", "round", "rint", "trunc"}[i%5]
			s.printBits(name+" "+a, s.call(kind, name+"l", a), width)
			s.printBits("sqrt "+a, s.call(kind, "sqrtl", s.call(kind, "fabsl", a)), width)
			s.printBits("fmod "+a+", "+b, s.call(kind, "fmodl", a, kind+" "+b), width)
			s.printBits("fma "+a+", "+b, s.call(kind, "fmal", a, kind+" "+b, kind+" "+draw()), width)
		}
	}
	s.check(t)
}

func TestSSEAgreesWithTheHost(t *testing.T) {
	var s script
	r := rand.New(rand.NewPCG(5, 6))
	for _, row := range []struct {
		names      string
		result, in int
	}{
		{"sse2.psrl.w sse2.psra.w sse2.psll.w sse2.pavg.w sse2.pmulh.w sse2.pmulhu.w ssse3.pmul.hr.sw.128", 16, 16},
		{"ssse3.phadd.w.128 ssse3.phsub.sw.128 ssse3.psign.w.128", 16, 16},
		{"sse2.packsswb.128 sse2.packuswb.128", 8, 16}, {"sse2.pmadd.wd", 32, 16}, {"ssse3.pmadd.ub.sw.128", 16, 8},
		{"ssse3.pshuf.b.128", 8, 8}, {"sse2.psad.bw", 64, 8},
	} {
		vector := func(bits int) string { return fmt.Sprintf("<%d x i%d>", 128/bits, bits) }
		for name := range strings.FieldsSeq(strings.Repeat(row.names+" ", 6)) {
			draw := func() string {
				whole := fmt.Sprintf("<2 x i64> <i64 %d, i64 %d>", int64(r.Uint64()>>(60*r.IntN(2))), int64(r.Uint64()))
				return s.do(vector(row.in), "bitcast %s to %s", whole, vector(row.in))
			}
			s.printBits(name, s.call(vector(row.result), "llvm.x86."+name, draw(), draw()), 128)
		}
	}
	s.check(t)
}

func TestRareIntrinsics(t *testing.T) {
	const partial = "%p = call <2 x i8> @llvm.vector.partial.reduce.add.v2i8.v4i8(<2 x i8> <i8 1, i8 2>, " +
		"<4 x i8> <i8 3, i8 4, i8 5, i8 6>); "
	const matrix = "<4 x i8> <i8 1, i8 2, i8 3, i8 4>"
	check(t, "", []example{
		{"{double, i32}", "call {double, i32} @llvm.frexp.f64.i32(double 40.0)", "{0.625, 6}"},
		{"{double, i32}", "call {double, i32} @llvm.frexp.f64.i32(double 0x7FF0000000000000)", "free"},
		{"{float, float}", "call {float, float} @llvm.modf.f32(float -2.0)", "{-0, -2}"},
		{"double", "call double @llvm.pow.f64(double -0.0, double 0.5)", "0"},
		{"double", "call double @llvm.pow.f64(double 2.0, double 0.5)", "free"},
		{"x86_fp80", "fadd x86_fp80 0xK40000000000000000001, 0xK3FFF8000000000000000", "free"},
		{"i8", "call i8 @llvm.smul.fix.i8(i8 6, i8 -2, i32 1)", "-6"},
		{"i8", "call i8 @llvm.smul.fix.i8(i8 3, i8 3, i32 1)", "free"},
		{"i8", "call i8 @llvm.umul.fix.sat.i8(i8 99, i8 99, i32 1)", "-1"},
		{"i8", "call i8 @llvm.sdiv.fix.i8(i8 3, i8 0, i32 1)", "undefined"},
		{"i8", "call i8 @llvm.clmul.i8(i8 3, i8 7)", "9"},
		{"i8", partial + "call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %p)", "21"},
		{"i8", partial + "%a = extractelement <2 x i8> %p, i32 0; %b = extractelement <2 x i8> %p, i32 1; add i8 %a, %b", "21"},
		{"i8", partial + "extractelement <2 x i8> %p, i32 0", "free"},
		{"i8", "call i8 @llvm.experimental.vector.extract.last.active.v4i8(" + matrix +
			", <4 x i1> <i1 1, i1 0, i1 1, i1 0>, i8 9)", "3"},
		{"<4 x i8>", "call <4 x i8> @llvm.matrix.multiply.v4i8.v4i8.v4i8(" + matrix + ", " + matrix +
			", i32 2, i32 2, i32 2)", "<7, 10, 15, 22>"},
		{"<6 x i8>", "call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5, i8 6>, i32 2, i32 3)",
			"<1, 3, 5, 2, 4, 6>"},
		{"i32", "call i32 @llvm.made.up.i32(i32 1)", "unsupported"},
	})
}

func TestLibraryCallsAreComparedByWhatTheyDo(t *testing.T) {
	module := func(body string) string {
		return `@hi = constant [3 x i8] c"hi\00"
			@line = constant [4 x i8] c"hi\0A\00"
			@two = constant [7 x i8] c"%f %d\0A\00"
			declare i32 @puts(ptr)
			declare i32 @putchar(i32)
			declare i32 @printf(ptr, ...)
			declare ptr @strcpy(ptr, ptr)
			declare i64 @strnlen(ptr, i64)
			@own = internal global [3 x i8] c"ab\00"
			declare i64 @strlcpy(ptr, ptr, i64)
			declare i64 @strtol(ptr, ptr, i32)
			@endless = constant [2 x i8] c"ab"
			declare i32 @strcmp(ptr, ptr)
			declare ptr @getenv(ptr)
			declare double @exp(double)
			define void @f(ptr noundef %p, i32 noundef %x) {
			` + strings.ReplaceAll(body, "; ", "\n") + "\nret void\n}"
	}
	const loose = "%e = call double @exp(double 2.0); call i32 (ptr, ...) @printf(ptr @two, double %e, i32 1)"
	for _, c := range []struct{ before, after, want string }{
		{"call i32 (ptr, ...) @printf(ptr @line)", "call i32 @puts(ptr @hi)", "agree"},
		{"call i32 (ptr, ...) @printf(ptr @hi)", "call i32 @putchar(i32 104); call i32 @putchar(i32 361)", "agree"},
		{"call i32 (ptr, ...) @printf(ptr @hi)", "call i32 @puts(ptr @hi)", `it prints "hi\n" instead of "hi"`},
		{loose, "call i32 (ptr, ...) @printf(ptr @two, double 70.0, i32 1)", "agree"},
		{loose, "call i32 (ptr, ...) @printf(ptr @two, double 7.0, i32 2)",
			`it prints "7.000000 2\n" instead of "7.389056 1\n"`},
		{"call ptr @strcpy(ptr %p, ptr @hi)", "store <3 x i8> <i8 104, i8 105, i8 0>, ptr %p, align 1", "agree"},
		{"%q = getelementptr i8, ptr @hi, i32 %x; call i64 @strnlen(ptr %q, i64 1)",
			"%q = getelementptr i8, ptr @hi, i32 %x; call i64 @strnlen(ptr dereferenceable(1) %q, i64 1)", "agree"},
		{"call double @exp(double poison)", "", "poison or undef passed to or from the C library"},
		{"call range(i32 5, 9) i32 @putchar(i32 1)", "", "poison or undef passed to or from the C library"},
		{"call i64 @strtol(ptr @hi, ptr nonnull %p, i32 10)", "store ptr @hi, ptr %p, align 8", "agree"},
		{"call i64 @strlcpy(ptr getelementptr (i8, ptr @own, i64 1), ptr @own, i64 1)", "",
			"the C library copies between overlapping ranges"},
		{"call i32 @strcmp(ptr @hi, ptr @endless)", "", "memory access out of bounds"},
		{"call ptr @getenv(ptr @hi)", "", "the library function getenv"},
	} {
		before, after := parse(t, module(c.before)), parse(t, module(c.after))
		baseline := interp.NewProgram(before).Baseline(before.Func("f"), interp.Options{})
		got := "agree"
		if found, compared := baseline.Check(interp.NewProgram(after), after.Func("f")); found != nil {
			got = found.Detail
		} else if compared == 0 {
			got = baseline.Reason
		}
		assert.Equal(t, c.want, got, c.after)
	}
}
