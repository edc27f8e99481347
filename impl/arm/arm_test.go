package arm

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

const a32, thumb = "armv7a-none-eabi", "thumbv7a-none-eabi"

// listing selects a function and returns its instructions on one line.
func listing(t *testing.T, f *ir.Func, triple, cpu string, trace *rules.Trace) string {
	on, err := target.New(triple, cpu, "")
	require.NoError(t, err)
	selected, err := Select(f, on, trace)
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(selected.String()), "\n")[1:]
	return strings.Join(strings.Fields(strings.Join(lines, "; ")), " ")
}

func function(t *testing.T, body string) *ir.Func {
	m, err := ir.Parse("test.ll", "define i32 @f(ptr %p, i32 %a, i32 %b) {\n"+strings.ReplaceAll(body, ";", "\n")+"\nret i32 %r\n}")
	require.NoError(t, err)
	return m.Funcs[0]
}

func TestProbesReachEveryRule(t *testing.T) {
	text, err := os.ReadFile("../../corpus/arm/probes.ll")
	require.NoError(t, err)
	m, err := ir.Parse("probes.ll", string(text))
	require.NoError(t, err)
	for _, c := range []struct{ probe, triple, cpu, rule, want string }{
		{"so_imm_rotate", a32, "", "so-imm", "ANDrsi and t0, %a, %b, ror #24"},
		{"so_imm_reverse_sub", thumb, "", "so-side", "t2RSBrs rsb t0, %b, %a, lsl #6"},
		{"so_reg", a32, "", "so-reg", "SUBrsr sub t0, %a, %b, asr %n"},
		{"so_mul_split", a32, "", "mul-split", "MOVi16 mov t0, #21845; MUL mul t1, %b, t0; EORrsi eor t2, %a, t1, lsl #5"},
		{"addr_shared_lsl1", a32, "swift", "fold-cost", "LDRBrs ldrb t0, [%p, %i, lsl #1]; STRBrs strb t0, [%r, %i, lsl #1]"},
		{"addr_subtract", a32, "", "addr-shift", "LDRrs ldr t0, [%p, -%i, lsl #2]"},
		{"addr_left_shared", a32, "", "addr-left", "LDRrs ldr t1, [%p, %i, lsl #2]"},
		{"addr_halfword", thumb, "", "addr-t2", "t2LDRSHs ldrsh t0, [%p, %i, lsl #1]"},
		{"addr_constant_limits", thumb, "", "addr-imm", "t2STRBi8 strb t"},
		{"addr_mul_split", thumb, "", "addr-mul", "t2LDRs ldr t2, [%p, t1, lsl #3]"},
		{"index_post_down", a32, "", "index-shift", "STRB_POST_REG strb %v, [%p], -%i, lsr #3"},
		{"bfx_mask_shift", a32, "", "bfx-mask", "UBFX ubfx t0, %a, #7, #6"},
		{"bfx_two_shifts", thumb, "", "bfx-shifts", "t2SBFX sbfx t0, %a, #12, #13"},
		{"bfx_sign_extend", a32, "", "bfx-sext", "SBFX sbfx t0, %a, #3, #8"},
		{"bfx_scaled_index", a32, "", "bfx-scaled", "UBFX ubfx t0, %a, #11, #7; LDRrs ldr t1, [%p, t0, lsl #2]"},
		{"bfx_scaled_top", a32, "", "bfx-top", "MOVsi mov t0, %a, lsr #25"},
		{"rival_extend_add", a32, "", "rival-extend", "UXTAB uxtab t0, %a, %b, ror #16"},
	} {
		var trace rules.Trace
		assert.Contains(t, listing(t, m.Func(c.probe), c.triple, c.cpu, &trace), c.want, c.probe)
		assert.Positive(t, trace.Of(c.rule).Fired, "%s in %s", c.rule, c.probe)
	}
}

func TestOffsetLimits(t *testing.T) {
	for _, c := range []struct {
		triple, load string
		low, high    int
	}{{a32, "i8", -4095, 4095}, {a32, "i16", -255, 255}, {thumb, "i8", -255, 4095}, {thumb, "i16", -255, 4095}} {
		for offset, folds := range map[int]bool{c.low - 1: false, c.low: true, c.high: true, c.high + 1: false} {
			f := function(t, fmt.Sprintf("%%q = getelementptr i8, ptr %%p, i32 %d; %%v = load %s, ptr %%q; %%r = zext %[2]s %%v to i32", offset, c.load))
			text := listing(t, f, c.triple, "", nil)
			assert.Equal(t, folds, strings.Contains(text, fmt.Sprintf("[%%p, #%d]", offset)), text)
		}
	}
}

func TestImmediates(t *testing.T) {
	for _, c := range []struct {
		v          uint32
		a32, thumb bool
	}{
		{0, true, true}, {255, true, true}, {257, false, false}, {0x1fe, false, true}, {0x3fc, true, true},
		{0xf000000f, true, false}, {0x00ab00ab, false, true}, {0xab00ab00, false, true}, {0xabababab, false, true},
		{0x00ab00ac, false, false}, {0xff000000, true, true},
	} {
		assert.Equal(t, c.a32, (&machine{}).immediate(c.v), "%#x in A32", c.v)
		assert.Equal(t, c.thumb, (&machine{thumb: true}).immediate(c.v), "%#x in Thumb-2", c.v)
	}
}

func TestHazardsGetRightCode(t *testing.T) {
	for _, c := range []struct{ rule, body, want string }{
		{"hazard-pack-sign", "%s = ashr i32 %b, 20; %m = and i32 %a, -65536; %r = or i32 %m, %s", "orr t1, t0, %b, asr #20"},
		{"hazard-mul-split-shared", "%x = mul i32 %a, 699040; %n = xor i32 %x, -1; %m = and i32 %b, %n; %r = mul i32 %m, %n", "BICrsi bic t"},
		{"hazard-mul-split-lost", "%s = lshr i32 %b, 9; %m = and i32 %s, 508; %x = mul i32 %a, 699040; %r = add i32 %x, %m", ", lsl #5"},
		{"hazard-address-shift-replaced", "%x = mul i32 %a, 699040; %s = lshr i32 %x, 20; %q = getelementptr i8, ptr %p, i32 %s; %r = load i32, ptr %q", "#699040; MUL mul t1, %a, t0; LDRrs ldr t2, [%p, t1, lsr #20]"},
	} {
		var trace rules.Trace
		assert.Contains(t, listing(t, function(t, c.body), a32, "", &trace), c.want)
		assert.Positive(t, trace.Of(c.rule).Fired, c.rule)
	}
}

func TestLoweredConstructs(t *testing.T) {
	const arms = "]; x: br label %d; y: br label %d; d: %r = phi i32 [0, %0], [%a, %x], [%b, %y]"
	for _, c := range []struct{ triple, body, want string }{
		{a32, "switch i32 %a, label %d [i32 2, label %x i32 5, label %x i32 9, label %y i32 11, label %x i32 13, label %y" +
			arms, "TSTrsr"},
		{thumb, "switch i32 %a, label %d [i32 2, label %x i32 5, label %y i32 7, label %x i32 9, label %y" + arms, "t2ADDrs"},
		{a32, "%x = zext i32 %a to i96; %y = shl i96 %x, 50; %z = lshr i96 %y, 64; %r = trunc i96 %z to i32", "%a, lsr #14"},
		{a32, "%x = load i64, ptr %p; %y = urem i64 %x, 15; %r = trunc i64 %y to i32", "ADCri"},
		{"armv6-none-eabi", "%x = call i32 @llvm.smin.i32(i32 %a, i32 255); %r = call i32 @llvm.smax.i32(i32 %x, i32 0)", "USAT"},
	} {
		assert.Contains(t, listing(t, function(t, c.body), c.triple, "", nil), c.want, c.body)
	}
}

func TestRefusesOtherTargets(t *testing.T) {
	for triple, why := range map[string]string{"thumbv6m-none-eabi": "Thumb-1", "armebv7a-none-eabi": "big-endian", "x86_64-linux-gnu": "not a 32-bit ARM"} {
		on, err := target.New(triple, "", "")
		require.NoError(t, err)
		_, err = Select(function(t, "%r = add i32 %a, %b"), on, nil)
		assert.ErrorContains(t, err, why)
	}
}
