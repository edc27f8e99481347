package addrmode_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/rules"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

const (
	x86     = "x86_64-linux-gnu"
	aarch64 = "aarch64-linux-gnu"
	a32     = "armv7a-linux-gnueabihf"
	rv64    = "riscv64-linux-gnu"
)

// outcome is what Run did to one function.
type outcome struct {
	addresses string // of its loads and stores, in order; what Run made is spelt out
	hazards   []string
	trace     rules.Trace
}

func run(t *testing.T, text, function, triple string, flags ...string) (o outcome) {
	t.Helper()
	tgt, err := target.New(triple, "", "")
	require.NoError(t, err)
	if !strings.Contains(text, "datalayout") {
		text = `target datalayout = "` + tgt.DataLayout() + "\"\n" + text
	}
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	options, err := addrmode.ParseOptions(flags)
	require.NoError(t, err)
	f := m.Func(function)
	old := f.NumValues()
	for _, h := range addrmode.Run(f, tgt, options, &o.trace) {
		o.hazards = append(o.hazards, h.Rule)
	}
	require.NoError(t, ir.VerifyFunc(f), f.String())
	var addresses []string
	for v := range f.Instrs() {
		if v.Op == ir.Load || v.Op == ir.Store {
			addresses = append(addresses, spell(v.Pointer(), old))
		}
	}
	o.addresses = strings.Join(addresses, "; ")
	return o
}

// spell writes a gep as a+b, or a+!b if it is inbounds.
func spell(v *ir.Value, old int) string {
	switch {
	case v.Op == ir.ConstInt:
		return v.Int.String()
	case v.Op == ir.GlobalRef:
		return "@" + v.Global.Name
	case !v.IsConstant() && v.ID < old:
		return v.Name
	}
	var args []string
	for _, arg := range v.Args {
		args = append(args, spell(arg, old))
	}
	switch {
	case v.Flags.Has(ir.InBounds):
		return strings.Join(args, "+!")
	case v.Op == ir.GEP || v.Op == ir.Add:
		return strings.Join(args, "+")
	case v.Op == ir.Mul:
		return strings.Join(args, "*")
	}
	return v.Op.String() + "(" + strings.Join(args, ",") + ")"
}

func TestProbes(t *testing.T) {
	probes, err := os.ReadFile("../../corpus/addrmode/probes.ll")
	require.NoError(t, err)
	for _, tc := range []struct{ function, triple, flag, want string }{
		{"const_offset", x86, "", "p+!44"},
		{"const_offset", x86, "-addr-sink-using-gep=0", "inttoptr(ptrtoint(p)+44)"},
		{"already_local", x86, "", "a"},
		{"scaled_index", x86, "", "p+!i*4+!20"},
		{"scaled_index", aarch64, "", "el+!20"},
		{"unmatched_gep", x86, "", "a; b"},
		{"integer_address", x86, "", "p+i*2+6"},
		{"sub_or_are_leaves", x86, "", "p+less; p+bit"},
		{"scales_add", x86, "", "p+i*4; b.0+j*2"},
		{"index_plus_const", x86, "", "p+i*8+40"},
		{"reuse_increment", x86, "", "p+i.n*4; q+j*4+8"},
		{"deep_chain", x86, "", "p+127"},
		{"index_width", a32, "", "a; p+trunc(wide)*4"},
		{"promote_extension", x86, "", "p+sext(i)+3; p+j.w"},
		{"global_base", x86, "", "@left+i*4; call(@mine,@llvm.threadlocal.address.p0)+i*4"},
		{"no_pointer_base", x86, "", "inttoptr(x)+8; b"},
		{"shared_by_accesses", x86, "", "p+24; p+24; p+24"},
		{"shared_by_accesses", x86, "-cgp-max-address-users-to-scan=2", "a; a; a"},
		{"shared_escapes", x86, "", "out; a"},
		{"shared_already_live", x86, "", "out; out; p; p+24; slot+8"},
		{"shared_one_cannot_fold", aarch64, "", "a; a"},
		{"phi_same_mode", x86, "", "p+16"},
		{"phi_existing", x86, "", "base+12"},
		{"phi_needs_new", x86, "", "a"},
		{"phi_needs_new", x86, "-addr-sink-new-phis", "phi(q,p)+12"},
		{"phi_cycle", x86, "", "base+8; base; flag"},
		{"select_register", x86, "", "select(c,p,q)+12; p+select(c,i,j)*4"},
		{"select_register", x86, "-addr-sink-combine-scaled-reg=0", "select(c,p,q)+12; b"},
		{"select_register", x86, "-addr-sink-new-select=false", "a; b"},
		{"select_register", x86, "-disable-complex-addr-modes", "a; b"},
		{"select_constant", x86, "", "p+select(c,12,40); select(c,@left,@right)+i*4"},
		{"select_scale", x86, "", "p+!select(c,i,0)*4; b"},
		{"select_order", x86, "", "select(d,select(c,p,p),q)+4; b"},
		{"select_declined", x86, "", "a; b; d"},
		{"offset_limits", rv64, "-cgp-split-large-offset-gep=0", "p+2047; b; p+-256; p+-257; f; g"},
		{"large_offsets", aarch64, "", "p+69632+368; p+69632+376"},
		{"large_offsets", rv64, "", "p+70000; p+70000+8"},
	} {
		got := run(t, string(probes), tc.function, tc.triple, tc.flag)
		assert.Equal(t, tc.want, got.addresses, "%s on %s %s", tc.function, tc.triple, tc.flag)
	}
}

// sunk wraps the computation of %a into a function that stores to it in another block.
func sunk(body string) string {
	return "@g = dso_local global [256 x i8] zeroinitializer\n" +
		"define void @f(ptr %p, i64 %i, i64 %j, i8 %n, i1 %c, i1 %d) {\n" + strings.ReplaceAll(body, "gep", "getelementptr") +
		"\nbr i1 %c, label %use, label %no\nuse:\nstore i8 1, ptr %a\nret void\nno:\nret void\n}"
}

// Each hazard stands next to a sound variant, which must still sink with all its flags.
func TestHazards(t *testing.T) {
	for _, tc := range []struct{ body, want, hazard string }{
		{"%m = gep inbounds i8, ptr %p, i64 12\n%a = gep inbounds i8, ptr %m, i64 %i", "p+i+12", "inbounds-reordered"},
		{"%m = gep inbounds i8, ptr %p, i64 %i\n%a = gep inbounds i8, ptr %m, i64 12", "p+!i+!12", ""},
		{"%a = gep inbounds [4 x i8], ptr %p, i64 1, i64 %i", "p+i+4", "inbounds-reordered"},
		{"%m = gep i16, ptr %p, i64 %i\n%a = gep i16, ptr %m, i64 %j", "m+j*2", "inbounds-invented"},
		{"%m = gep i16, ptr %p, i64 %i\n%a = gep inbounds i16, ptr %m, i64 %j", "m+!j*2", ""},
		{"%k = ptrtoint ptr %p to i64\n%m = inttoptr i64 %k to ptr\n%a = gep inbounds i8, ptr %m, i64 4", "p+4", "inbounds-through-integer"},
		{"%k = add i8 %n, 100\n%a = gep i8, ptr @g, i8 %k", "a", "narrow-arithmetic-widened"},
		{"%k = add nsw i8 %n, 100\n%a = gep i8, ptr @g, i8 %k", "@g+sext(n)+100", ""},
		{"%a = gep i8, ptr null, i8 %n", "a", "narrow-base-zero-extended"},
		{"%k = ptrtoint ptr %p to i32\n%a = gep i8, ptr null, i32 %k", "a", "resizing-ptrtoint-ignored"},
		{"%a = gep [4294967297 x i8], ptr %p, i64 %i", "a", "stride-truncated"},
		{"%x = gep inbounds i32, ptr %p, i64 %i\n%y = gep inbounds i64, ptr %p, i64 %j\n" +
			"%s = select i1 %d, ptr %x, ptr %y\n%a = select i1 %c, ptr %p, ptr %s", "a", "different-scales-merged"},
	} {
		got := run(t, sunk(tc.body), "f", x86)
		assert.Equal(t, tc.want, got.addresses, tc.body)
		assert.Equal(t, tc.hazard, strings.Join(got.hazards, " "), tc.body)
	}
}

func TestUnprofitablePromotionLeavesNoTrace(t *testing.T) {
	text := sunk("%x = trunc i64 %i to i32\n%y = trunc i64 %j to i32\n%k = sub nsw i32 %x, %y\n" +
		"%w = sext i32 %k to i64\n%a = gep i8, ptr %p, i64 %w")
	got := run(t, text, "f", x86)
	assert.Equal(t, "p+w", got.addresses)
	assert.Zero(t, got.trace.Of("promote").Fired)
	assert.Positive(t, got.trace.Of("promote").Declined)
}

func TestEndsWhereLLVMHangs(t *testing.T) {
	text, err := os.ReadFile("../../corpus/addrmode/unmerge-sink-hang.ll")
	require.NoError(t, err)
	assert.Contains(t, run(t, string(text), "f", aarch64).hazards, "unmerge-sink-cycle")
}

func TestOptnoneIsLeftAlone(t *testing.T) {
	text := strings.Replace(sunk("%a = gep i8, ptr %p, i64 4"), ") {", ") noinline optnone {", 1)
	assert.Equal(t, "a", run(t, text, "f", x86).addresses)
}

func TestParseOptions(t *testing.T) {
	options, err := addrmode.ParseOptions([]string{"--addr-sink-new-phis=true", "-addr-sink-using-gep", "-cgpp-huge-func=0", "-other"})
	require.NoError(t, err)
	assert.Equal(t, addrmode.Options{NewPhis: true, HugeBlocks: new(int)}, options)
	for _, flag := range []string{"-addr-sink-new-phis=maybe", "-cgpp-huge-func", "-cgp-max-address-users-to-scan=-1"} {
		_, err := addrmode.ParseOptions([]string{flag})
		assert.ErrorContains(t, err, flag)
	}
}
