package target_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/target"
)

func TestFeatures(t *testing.T) {
	for _, tc := range []struct{ triple, cpu, attrs, on, off string }{
		{"armv7a-none-eabi", "", "", "v7 v6t2 thumb2 neon vfp2 dsp", "thumb-mode hwdiv"},
		{"thumbv7a-none-eabi", "cortex-a15", "", "thumb-mode hwdiv-arm a15", "a9"},
		{"armv7a-none-eabi", "arm926ej-s", "", "v5te", "v6 neon"},
		{"armv7a-none-eabi", "", "-vfp2", "v7 vfp2sp", "neon vfp3"},
		{"thumbv8.1m.main-none-eabi", "", "+mve.fp", "mve fullfp16 thumb2", "neon"},
		{"thumbv6m-none-eabi", "", "", "thumb-mode v6", "thumb2"},
		{"riscv64", "", "+v", "d f zve32x zvl128b zvl32b 64bit", "m zvl256b"},
		{"riscv32", "", "+v,-d", "zve64f", "v zve64d 64bit"},
		{"x86_64-linux-gnu", "no-such-cpu", "new", "sse2 new", "avx"},
	} {
		tgt, err := target.New(tc.triple, tc.cpu, tc.attrs)
		require.NoError(t, err)
		for name := range strings.FieldsSeq(tc.on) {
			assert.True(t, tgt.Has(name), "%v should have %s", tgt, name)
		}
		for name := range strings.FieldsSeq(tc.off) {
			assert.False(t, tgt.Has(name), "%v should lack %s", tgt, name)
		}
	}
}

func TestFunctionAttributes(t *testing.T) {
	base, err := target.New("riscv64", "sifive-u54", "+zvl256b,-zbb")
	require.NoError(t, err)
	assert.Same(t, base, base.ForFunction("", ""))
	f := base.ForFunction("generic-rv64", "+v,+zbb")
	assert.Equal(t, "riscv64 generic-rv64 +v,+zbb,+zvl256b,-zbb", f.String())
	assert.Equal(t, 256, f.MinVLen())
	assert.False(t, f.Has("zbb") || f.Has("m"))
}

func TestBadInput(t *testing.T) {
	for _, triple := range []string{"", "mips-linux", "armv99", "arm64_32-apple-watchos", "x86_64-linux-gnux32"} {
		_, err := target.New(triple, "", "")
		assert.ErrorContains(t, err, "triple", triple)
	}
	_, err := target.New("riscv32", "", "+v, +d")
	assert.ErrorContains(t, err, "want +name or -name")
}
