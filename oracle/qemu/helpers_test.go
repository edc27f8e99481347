package qemu

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// helperCase computes %r from %a and %b, which are 64-bit patterns narrowed to the operand type.
type helperCase struct {
	operand, result, instruction string
	want                         func(a, b uint64) (result uint64, defined bool)
}

func floatCases[F float32 | float64](name string, from func(uint64) F, to func(F) uint64) []helperCase {
	var cases []helperCase
	for op, do := range map[string]func(a, b F) F{
		"fadd": func(a, b F) F { return a + b }, "fsub": func(a, b F) F { return a - b },
		"fmul": func(a, b F) F { return a * b }, "fdiv": func(a, b F) F { return a / b },
	} {
		cases = append(cases, helperCase{name, name, op + " T %a, %b", func(a, b uint64) (uint64, bool) { return to(do(from(a), from(b))), true }})
	}
	for pred, holds := range map[string]func(a, b F) bool{
		"oeq": func(a, b F) bool { return a == b }, "une": func(a, b F) bool { return a != b },
		"olt": func(a, b F) bool { return a < b }, "ole": func(a, b F) bool { return a <= b },
		"ogt": func(a, b F) bool { return a > b }, "oge": func(a, b F) bool { return a >= b },
		"uno": func(a, b F) bool { return math.IsNaN(float64(a)) || math.IsNaN(float64(b)) },
	} {
		cases = append(cases, helperCase{name, "i1", "fcmp " + pred + " T %a, %b", func(a, b uint64) (uint64, bool) {
			return map[bool]uint64{true: 1}[holds(from(a), from(b))], true
		}})
	}
	return append(cases,
		helperCase{name, "i32", "fptosi T %a to i32", func(a, _ uint64) (uint64, bool) {
			return uint64(uint32(int32(from(a)))), math.Abs(float64(from(a))) < 1<<31
		}},
		helperCase{name, "i64", "fptoui T %a to i64", func(a, _ uint64) (uint64, bool) { return uint64(from(a)), from(a) >= 0 && from(a) < 1<<64 }},
		helperCase{"i32", name, "sitofp T %a to " + name, func(a, _ uint64) (uint64, bool) { return to(F(int32(a))), true }},
		helperCase{"i32", name, "uitofp T %a to " + name, func(a, _ uint64) (uint64, bool) { return to(F(uint32(a))), true }},
		helperCase{"i64", name, "sitofp T %a to " + name, func(a, _ uint64) (uint64, bool) { return to(F(int64(a))), true }},
	)
}

func helperCases() []helperCase {
	single := func(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
	singleBits := func(x float32) uint64 { return uint64(math.Float32bits(x)) }
	signed := func(do func(z, a, b *big.Int) *big.Int, shift int) func(a, b uint64) (uint64, bool) {
		return func(a, b uint64) (uint64, bool) {
			x, y := int64(a<<shift)>>shift, int64(b<<shift)>>shift
			if y == 0 || y == -1 {
				return 0, false
			}
			return uint64(do(new(big.Int), big.NewInt(x), big.NewInt(y)).Int64()) << shift >> shift, true
		}
	}
	cases := append(floatCases("float", single, singleBits), floatCases("double", math.Float64frombits, math.Float64bits)...)
	return append(cases,
		helperCase{"float", "double", "fpext T %a to double", func(a, _ uint64) (uint64, bool) { return math.Float64bits(float64(single(a))), true }},
		helperCase{"double", "float", "fptrunc T %a to float", func(a, _ uint64) (uint64, bool) { return singleBits(float32(math.Float64frombits(a))), true }},
		helperCase{"i64", "i64", "mul T %a, %b", func(a, b uint64) (uint64, bool) { return a * b, true }},
		helperCase{"i64", "i64", "udiv T %a, %b", func(a, b uint64) (uint64, bool) { return a / max(b, 1), b != 0 }},
		helperCase{"i64", "i64", "urem T %a, %b", func(a, b uint64) (uint64, bool) { return a % max(b, 1), b != 0 }},
		helperCase{"i64", "i64", "sdiv T %a, %b", signed((*big.Int).Quo, 0)},
		helperCase{"i64", "i64", "srem T %a, %b", signed((*big.Int).Rem, 0)},
		helperCase{"i32", "i32", "sdiv T %a, %b", signed((*big.Int).Quo, 32)},
		helperCase{"i32", "i32", "srem T %a, %b", signed((*big.Int).Rem, 32)},
	)
}

// operandBits draws the edges of both floating-point formats, and numbers close enough to near to cancel it.
func operandBits(random *rand.Rand, near uint64) uint64 {
	edges := []uint64{0, 1, 1 << 31, 1 << 63, 0x7f800000, 0xff800000, 0x00800000, 0x7f7fffff, 0x3f800000, 0x3ff << 52, 0x7ff << 52, 0xfff << 52, 1 << 52, 0x43e << 52}
	switch random.IntN(5) {
	case 0:
		return edges[random.IntN(len(edges))] + uint64(random.IntN(3)) - 1
	case 1:
		return near ^ random.Uint64()>>random.IntN(64) ^ edges[random.IntN(4)]
	case 2:
		return random.Uint64() >> random.IntN(64)
	case 3:
		return math.Float64bits(random.NormFloat64() * 1e6)
	}
	return random.Uint64()
}

func TestRunTimeHelpersAgreeWithGo(t *testing.T) {
	cases := helperCases()
	var text strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&text, "define void @f%d(ptr %%p) {\n %%a = load %[2]s, ptr %%p\n %%q = getelementptr i64, ptr %%p, i32 1\n"+
			" %%b = load %[2]s, ptr %%q\n %%r = %s\n %%o = getelementptr i64, ptr %%p, i32 2\n store %s %%r, ptr %%o\n ret void\n}\n",
			i, c.operand, strings.Replace(c.instruction, "T", c.operand, 1), c.result)
	}
	isNaN := func(kind string, bits uint64) bool {
		return kind == "float" && bits&0x7fffffff > 0x7f800000 || kind == "double" && math.IsNaN(math.Float64frombits(bits))
	}
	for _, target := range testTargets {
		t.Run(target.name, func(t *testing.T) {
			image, random := target.link(t, text.String()), rand.New(rand.NewPCG(1, uint64(target.machine)))
			var calls []Call
			for i, c := range cases {
				entry := address(t, image, fmt.Sprint("f", i))
				for range 400 {
					a := operandBits(random, 0)
					b := operandBits(random, a)
					if _, defined := c.want(a, b); defined {
						data := le.AppendUint64(le.AppendUint64(le.AppendUint64(nil, a), b), 0)
						calls = append(calls, Call{entry, []uint64{BufferStart}, []Region{{BufferStart, data}}, i})
					}
				}
			}
			results, err := image.Run(t.Context(), calls, Options{})
			require.NoError(t, err)
			for i, result := range results {
				c, data := cases[calls[i].Group], result.Memory[0]
				require.Equal(t, Returned, result.Status, "%s on %s: %+v", c.instruction, c.operand, result)
				a, b, got := le.Uint64(data), le.Uint64(data[8:]), le.Uint64(data[16:])
				if want, _ := c.want(a, b); got != want && (!isNaN(c.result, got) || !isNaN(c.result, want)) {
					t.Fatalf("%s on %s %#x, %#x gives %#x, want %#x", c.instruction, c.operand, a, b, got, want)
				}
			}
		})
	}
}
