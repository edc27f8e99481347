package interp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

const witnessModule = `@g = global i32 5
	declare i32 @get(ptr)
	define i32 @f(ptr %p, <2 x i8> %v, {half, i1} %s) {
	%x = load i32, ptr %p
	%y = call i32 @get(ptr %p)
	%z = load i32, ptr @g
	%a = add i32 %x, %y
	%r = add i32 %a, %z
	ret i32 %r }`

func TestWitnessByHand(t *testing.T) {
	module := parse(t, witnessModule)
	program, f := interp.NewProgram(module), module.Func("f")
	const rest = ", <1, poison>, {-0.5, true}; "
	for text, want := range map[string]string{
		"&a[4]" + rest + "a: 8 bytes, i32 a[4]=7; @get #1 returns 30":             "returns 42",
		"&a[0]" + rest + "a: a[0..]=01 01; @get #1 sets @g[0..]=00, returns -1":   "returns 256",
		"%p=&@g[0]" + rest + "@g: zeros, i8 @g[0]=3; @get #1 returns 0":           "returns 6",
		"&a[0]" + rest + "@get #1 returns poison":                                 "returns poison",
		"&a[0]" + rest + "@get #1 does not return":                                "the run leaves by a call that does not",
		"&a[8]" + rest + "a: 8 bytes":                                             "undefined behaviour: memory access out",
		"&a[0]":                                                                   "expected a value for %v",
		"&a[0], <1, 256>, {0, false}":                                             "256 does not fit in 8 bits",
		"&a[0]" + rest + "@other: zeros":                                          "the module has no @other",
		"&a[0]" + rest + "a: 4 bytes, i64 a[0]=1":                                 "outside a",
		"&a[0]" + rest + "a: 99999999 bytes":                                      "is not between 0 and 65536",
		"&a[0]" + rest + "a: 4 bytes; a: 8 bytes":                                 "a is described twice",
		"&a[0]" + rest + "@get #1 sets arg3[0..]=00, returns 0":                   "undefined behaviour",
		"&a[0]" + rest + "a: 4 bytes, ptr32 a[0]=&b[0] and more; @get #1 returns": "expected ; or the end",
	} {
		got := ""
		if in, err := program.ParseInput(f, text); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(program.Run(f, in, interp.Options{}).Describe(f), "\n")
		}
		assert.Contains(t, got, want, text)
	}
}

func TestNoPartOfAWitnessPanics(t *testing.T) {
	module := parse(t, witnessModule)
	program, f := interp.NewProgram(module), module.Func("f")
	program.Explore(f, interp.Options{}, func(run *interp.Run) bool {
		text := run.Input.String()
		for cut := range len(text) {
			for _, damaged := range []string{text[:cut], text[:cut] + text[cut+1:]} {
				if in, err := program.ParseInput(f, damaged); err == nil {
					require.NotEmpty(t, program.Run(f, in, interp.Options{}).Describe(f))
					require.NotEmpty(t, in.String())
				}
			}
		}
		return true
	})
}

func TestHandMadeInputIsAnError(t *testing.T) {
	module := parse(t, witnessModule)
	for _, in := range []*interp.Input{nil, {}, {Args: []interp.Value{{{Bits: 1}}}, Objects: []interp.Object{{Size: 8}}}} {
		run := interp.NewProgram(module).Run(module.Func("f"), in, interp.Options{})
		assert.Equal(t, interp.Unsupported, run.Outcome)
		assert.Contains(t, run.Reason, "by hand")
		assert.Equal(t, run.Reason, in.String())
	}
}

func TestFirstInputsMoveToARenamedModule(t *testing.T) {
	module, renamed := parse(t, witnessModule), parse(t, strings.ReplaceAll(witnessModule, "@g", "@h"))
	given, err := interp.NewProgram(module).ParseInput(module.Func("f"),
		"&@g[0], <0, 0>, {0, false}; @g: zeros, i32 @g[0]=1000; @get #1 returns 77")
	require.NoError(t, err)
	other, err := interp.NewProgram(module).ParseInput(module.Func("get"), "null")
	require.NoError(t, err)
	options := interp.Options{Address: func(string) (uint64, bool) { return 0x4000, true },
		First: []*interp.Input{other, given.Renamed(func(name string) string { return "h" + name[1:] })}}
	interp.NewProgram(renamed).Explore(renamed.Func("f"), options, func(run *interp.Run) bool {
		assert.Equal(t, "2077", run.Input.Format(run.Result, renamed.Func("f").Result()))
		assert.EqualValues(t, 0x4000, run.Input.Args[0][0].Bits)
		return false
	})
}
