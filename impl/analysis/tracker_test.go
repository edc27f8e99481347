package analysis

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// trackValue wraps instructions, separated by semicolons, in a function, and returns the one named %v.
func trackValue(t *testing.T, body string) (*Tracker, *ir.Value) {
	m, err := ir.Parse("test.ll", `
@table = constant { i8, [2 x i16] } { i8 7, [2 x i16] [i16 258, i16 772] }
@variable = global i8 7
declare void @unknown()
declare void @llvm.assume(i1)
declare i8 @llvm.umin.i8(i8, i8)
declare i8 @llvm.ctpop.i8(i8)
declare i8 @llvm.fshl.i8(i8, i8, i8)
declare i8 @llvm.vector.reduce.add.v4i8(<4 x i8>)
define void @f(i8 %x, i8 noundef %y, i8 range(i8 0, 8) %small, i1 %c, ptr align 4 %p, <4 x i8> %lanes) {
entry:
`+strings.ReplaceAll(body, ";", "\n")+"\nret void\n}")
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	f := m.Func("f")
	for v := range f.Instrs() {
		if v.Name == "v" {
			return NewTracker(f, ir.Dominators(f)), v
		}
	}
	require.FailNow(t, "no %v")
	return nil, nil
}

func lowByte(k Bits) string {
	var text []byte
	for i := 7; i >= 0; i-- {
		text = append(text, pick(k.One.Bit(i), '1', pick[byte](k.Zero.Bit(i), '0', '?')))
	}
	return string(text)
}

func TestKnownBits(t *testing.T) {
	const loop = "br label %l; l:; %v = phi i8 [ 12, %entry ], [ %n, %l ];"
	for body, want := range map[string]string{
		"%v = shl i8 %small, 2":                                          "000???00",
		"%v = shl <4 x i8> %lanes, <i8 1, i8 3, i8 2, i8 2>":             "???????0",
		"%v = mul i8 %y, %y":                                             "??????0?",
		"%a = add i8 %x, 1; %v = and i8 %x, %a":                          "???????0",
		"%t = icmp ult i8 %y, 16; %v = select i1 %t, i8 %y, i8 3":        "0000????",
		"%t = icmp ult i8 %x, 16; %v = select i1 %t, i8 %x, i8 3":        "????????", // %x may be undef
		"%v = getelementptr i16, ptr %p, i64 1":                          "??????10",
		"%v = call i8 @llvm.umin.i8(i8 %x, i8 9)":                        "0000????",
		"%v = call i8 @llvm.ctpop.i8(i8 %small)":                         "000000??",
		"%v = freeze i8 %small":                                          "????????", // it may be poison
		loop + "%n = add nsw i8 %v, 8; br i1 %c, label %l, label %e; e:": "0?????00",
		loop + "%n = lshr i8 %v, %x; br i1 %c, label %l, label %e; e:":   "0000????",

		"%a = and <4 x i8> %lanes, splat (i8 6); %v = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %a)": "000????0",
		"%t = icmp ugt i8 %x, -5; call void @llvm.assume(i1 %t); %v = or i8 %x, 1":                       "111111?1",
		"%v = or i8 %x, 1; call void @unknown(); %t = icmp ugt i8 %x, -5; call void @llvm.assume(i1 %t)": "???????1",
	} {
		tracker, v := trackValue(t, body)
		assert.Equal(t, want, lowByte(tracker.Bits(v)), body)
	}
}

func TestSignBits(t *testing.T) {
	for body, want := range map[string]int{
		"%v = sext i8 %x to i32":                 25,
		"%a = ashr i8 %x, 4; %v = add i8 %a, %a": 4,
		"%a = ashr i8 %x, 5; %v = mul i8 %a, %a": 3,
		"%v = srem i8 %x, 4":                     6,
		"%a = ashr i8 %x, 2; %v = shl i8 %a, 3":  1,
	} {
		tracker, v := trackValue(t, body)
		assert.Equal(t, want, tracker.SignBits(v), body)
	}
}

func TestPoisonIsFatal(t *testing.T) {
	const v = "%v = add nsw i8 %x, 1;"
	for body, want := range map[string]bool{
		v + "%q = udiv i8 1, %v": true,
		v + "%q = udiv i8 %v, 3": false,
		v + "%a = getelementptr i8, ptr %p, i8 %v; store i8 0, ptr %a":  true,
		v + "store i8 %v, ptr %p":                                       false,
		v + "call void @unknown(); %q = udiv i8 1, %v":                  false,
		v + "br label %n; n:; %q = udiv i8 1, %v":                       true,
		v + "%s = select i1 %c, i8 %v, i8 1; %q = udiv i8 1, %s":        false,
		v + "%s = freeze i8 %v; %q = udiv i8 1, %s":                     false,
		v + strings.Repeat("fence seq_cst;", 30) + "%q = udiv i8 1, %v": true,
		v + strings.Repeat("fence seq_cst;", 31) + "%q = udiv i8 1, %v": false,
	} {
		tracker, v := trackValue(t, body)
		assert.Equal(t, want, tracker.PoisonIsFatal(v), body)
	}
}

func TestFold(t *testing.T) {
	for body, want := range map[string]string{
		"%v = add nsw i8 127, 1":                                  "-128",
		"%v = sdiv i8 -128, -1":                                   "poison",
		"%v = shl i8 1, 8":                                        "poison",
		"%v = call i8 @llvm.fshl.i8(i8 1, i8 -128, i8 9)":         "3",
		"%v = fptosi double -2.5 to i8":                           "-2",
		"%v = load i16, ptr getelementptr (i8, ptr @table, i8 4)": "772",
		"%v = load i16, ptr getelementptr (i8, ptr @table, i8 3)": "1025",
		"%v = load i8, ptr getelementptr (i8, ptr @table, i8 1)":  "", // padding
		"%v = load i8, ptr @variable":                             "",
	} {
		tracker, v := trackValue(t, body)
		args := make([]Constant, len(v.Args))
		for i, arg := range v.Args {
			args[i], _ = tracker.Constant(arg)
		}
		got := ""
		if c, ok := tracker.Fold(v, args); ok {
			got = pick(c.Poison, "poison", c.Bits.String())
		}
		assert.Equal(t, want, got, body)
	}
}
