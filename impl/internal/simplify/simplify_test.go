package simplify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// simplified returns what is left of a body, in which V stands for the vector type and ; ends a line.
func simplified(t *testing.T, body string) string {
	text := "define V @f(V %x, V %y, <4 x ptr> %p) {\n" + strings.ReplaceAll(body, ";", "\n") + "\nret V %r\n}"
	m, err := ir.Parse("test.ll", strings.ReplaceAll(text, "V", "<4 x i32>"))
	require.NoError(t, err)
	f := m.Func("f")
	New(f).Block(f.Entry())
	require.NoError(t, ir.VerifyFunc(f))
	var left []string
	for v := range f.Instrs() {
		left = append(left, strings.TrimSpace(v.String()))
	}
	return strings.ReplaceAll(strings.Join(left, "; "), "<4 x i32>", "V")
}

func TestBlock(t *testing.T) {
	for body, want := range map[string]string{
		"%r = add V zeroinitializer, %x":                              "ret V %x",
		"%r = mul V %x, splat (i32 1)":                                "ret V %x",
		"%r = shl V %x, splat (i32 32)":                               "ret V poison",
		"%r = shl V <i32 1, i32 2, i32 3, i32 4>, splat (i32 1)":      "ret V <i32 2, i32 4, i32 6, i32 8>",
		"%a = mul V %x, %y; %b = add V %a, %a; %r = or V %x, %x":      "ret V %x",
		"%a = or V %x, splat (i32 3); %r = or V %a, splat (i32 1)":    "%a = or V %x, splat (i32 3); ret V %a",
		"%a = shl V %x, splat (i32 2); %r = and V %a, splat (i32 -4)": "%a = shl V %x, splat (i32 2); ret V %a",
		"%a = shl V %x, splat (i32 2); %r = and V %a, splat (i32 -8)": "%a = shl V %x, splat (i32 2); %r = and V %a, splat (i32 -8); ret V %r",

		// An operand that only a simplified instruction used stays for now.
		"%a = add V %x, splat (i32 3); %r = add V %a, splat (i32 -3)": "%a = add V %x, splat (i32 3); ret V %x",
		"%a = add V %x, %y; %r = sub V %a, %y":                        "%a = add V %x, %y; ret V %x",

		"%a = shl V %x, splat (i32 2); %c = icmp ne V %a, splat (i32 6); %r = select <4 x i1> %c, V %a, V %y":  "%a = shl V %x, splat (i32 2); ret V %a",
		"%a = and V %x, splat (i32 7); %c = icmp sgt V %a, splat (i32 7); %r = select <4 x i1> %c, V %y, V %a": "%a = and V %x, splat (i32 7); ret V %a",
		"%a = insertelement V poison, i32 5, i64 0; %r = shufflevector V %a, V poison, V zeroinitializer":      "ret V splat (i32 5)",
		"%r = call V @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %p, <4 x i1> zeroinitializer, V %y)":     "ret V %y",

		// Lanes of the result that are not those of the operands.
		"%r = call V @llvm.vector.interleave2.v4i32(<2 x i32> <i32 1, i32 2>, <2 x i32> poison)": "%r = call V @llvm.vector.interleave2.v4i32(<2 x i32> <i32 1, i32 2>, <2 x i32> poison); ret V %r",
		"%r = bitcast i128 1 to V": "%r = bitcast i128 1 to V; ret V %r",
	} {
		assert.Equal(t, want, simplified(t, body), body)
	}
}
