package interp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

const headers = `int printf(const char *, ...), vprintf(const char *, __builtin_va_list), atexit(void (*)(void));
	int rand(void), puts(const char *), toupper(int), getchar(void);
	void exit(int), abort(void), qsort(void *, __SIZE_TYPE__, __SIZE_TYPE__, int (*)(const void *, const void *));
`

func compileC(t *testing.T, source string, args ...string) *ir.Module {
	args = append(args, "-x", "c", "-S", "-emit-llvm", "-w", "-o", "-", "-")
	return parse(t, string(tool(t, headers+source, "clang", args...)))
}

func TestMainRunsAsAProgram(t *testing.T) {
	for _, c := range []struct{ source, output, end string }{
		{`int n; __attribute__((constructor)) void first(void) { n = 4; }
			__attribute__((destructor)) void last(void) { puts("last"); }
			void bye(void) { puts("bye"); }
			int main(int argc, char **argv) { atexit(bye); printf("%d %d\n", n, !argv[argc]); exit(3); }`,
			"4 1\nbye\nlast\n", "exits with status 3"},
		{`int less(const void *a, const void *b) { return *(int *)a - *(int *)b; }
			int main(void) { int a[] = {3, 1, 2}; qsort(a, 3, 4, less); printf("%d%d%d %d", a[0], a[1], a[2], rand()); abort(); }`,
			"123 1804289383", "aborts"},
		{`int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
			int down(int n) { return n ? 1 + down(n - 1) : 0; }
			int main(void) { int x = 7; __asm__("" : "+r"(x)); printf("%d %d %d", fib(23), down(5000), x); }`,
			"28657 5000 7", "exits with status 0"},
		{`int main(void) { int (*say)(const char *) = puts; say("a"); return getchar(); }`,
			"a\n", "the program calls getchar, which is not modelled"},
		{`__attribute__((const)) int same(); int same(int x) { return x; } int main(void) { return same(1) + same(2); }`,
			"", "exits with status 3"},
		{`int *gone(void) { int x = 1; return &x; } int main(void) { return *gone(); }`,
			"", "memory access to an object whose life has ended"},
	} {
		run := interp.NewProgram(compileC(t, c.source, "--target=x86_64-linux-gnu")).RunMain()
		assert.Equal(t, c.output, run.Output(), c.source)
		assert.Equal(t, c.end, run.Exit+run.Reason, c.source)
	}
}

func TestVariadicFunctionsOnEachTarget(t *testing.T) {
	const source = `struct big { long long a, b, c; }; struct two { float x, y; };
		void show(const char *format, ...) {
			__builtin_va_list list, again;
			__builtin_va_start(list, format);
			int i = __builtin_va_arg(list, int);
			struct big b = __builtin_va_arg(list, struct big);
			struct two f = __builtin_va_arg(list, struct two);
			long double l = __builtin_va_arg(list, long double);
			printf("%d %lld %g %Lg ", i, b.c, f.y, l);
			__builtin_va_copy(again, list);
			vprintf(format, again);
		}
		int main(void) { show("%d %g %s", 1, (struct big){2, 3, 4}, (struct two){5, 6}, 6.5L, 7, 8.5, "nine"); }`
	for triple := range strings.FieldsSeq("x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu armv7a-linux-gnueabihf " +
		"riscv64-linux-gnu") {
		run := interp.NewProgram(compileC(t, source, "--target="+triple)).RunMain()
		assert.True(t, run.Conclusive(), "%s: %s", triple, run.Reason)
		assert.Equal(t, "1 4 6 6.5 7 8.5 nine", run.Output(), triple)
	}
}

func TestProgramsAreComparedByOutputAndExit(t *testing.T) {
	program := func(body string) *ir.Module {
		return compileC(t, "static int n = 2; static void up(void) { n++; } int main(void) {"+body+"}")
	}
	source := program(`up(); printf("%d\n", n);`)
	baseline := interp.NewProgram(source).Baseline(source.Func("main"), interp.Options{WholeModule: true})
	for body, want := range map[string]string{
		`puts("3"); exit(0);`: "",
		`puts("2");`:          `it prints "2\n" instead of "3\n"`,
		`puts("3"); abort();`: "the program aborts, where its source exits with status 0",
	} {
		target := program(body)
		found, compared := baseline.Check(interp.NewProgram(target), target.Func("main"))
		require.Positive(t, compared)
		if want != "" && assert.NotNil(t, found, body) {
			assert.Equal(t, want, found.Detail)
		} else if want == "" && found != nil {
			assert.False(t, found.Input.IsProcess(), found.Detail)
		}
	}
}
