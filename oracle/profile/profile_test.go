package profile

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestEachRowIsFoundByItsTriple(t *testing.T) {
	for _, row := range Rows() {
		p := Of(llvm.Config{Triple: row.Triple})
		assert.Equal(t, row.Name, p.Name)
		assert.Len(t, p.Targets(0), len(row.Variants))
		assert.Equal(t, row.Triple == "", p.Layout == "", row.Name)
	}
}

func TestConfigurationsSupportWhatTheirFeaturesAllow(t *testing.T) {
	for _, c := range []struct {
		cfg        llvm.Config
		row        string
		has, lacks Constructs
	}{
		{llvm.Config{Triple: "x86_64-apple-macosx"}, "x86-64", Vectors | X87, Scalable},
		{llvm.Config{Triple: "x86_64", Attrs: "-sse"}, "x86-64", Calls, Vectors},
		{llvm.Config{Triple: "arm64"}, "aarch64", Scalable, VectorLengths},
		{llvm.Config{Triple: "aarch64", CPU: "cortex-a53"}, "aarch64", Vectors, Scalable},
		{llvm.Config{Triple: "aarch64", CPU: "neoverse-v2"}, "aarch64", Scalable, MVE},
		{llvm.Config{Triple: "aarch64", Flags: []string{"--global-isel"}}, "aarch64", Vectors, Scalable},
		{llvm.Config{Triple: "thumbv7em-none-eabi"}, "thumb2-m", MustTail, Vectors},
		{llvm.Config{Triple: "thumbv6m-none-eabi"}, "thumb1", Calls, MustTail},
		{llvm.Config{Triple: "thumbv8.1m.main-none-eabi", Attrs: "+mve"}, "mve", MVE, FloatVectors},
		{llvm.Config{Triple: "riscv32", Attrs: "+m"}, "rv32", Calls, Vectors},
		{llvm.Config{Triple: "riscv64", Attrs: "+v"}, "rv64", VectorLengths | WideIntegers, X87},
		{llvm.Config{Triple: "powerpc64le-linux-gnu"}, "other", 0, Calls},
	} {
		p := Of(c.cfg)
		assert.Equal(t, c.row, p.Name, c.cfg)
		assert.True(t, p.Supports(c.has), c.cfg)
		assert.False(t, p.Supports(c.lacks), c.cfg)
	}
}

func TestAPinIsExtendedOnlyByWhatIsNeededAndAllowed(t *testing.T) {
	p := Of(llvm.Config{Triple: "riscv64", CPU: "sifive-u74"})
	require.Len(t, p.Targets(0), 1)
	assert.Empty(t, p.Targets(0)[0].Attrs)
	require.NotEmpty(t, p.Targets(Vectors))
	for _, each := range p.Targets(Vectors) {
		assert.False(t, each.Attrs.Has("target-cpu") || each.Attrs.Has("tune-cpu"))
	}
	assert.Empty(t, Of(llvm.Config{Triple: "riscv64", Attrs: "-zve32x,-zvl32b"}).Targets(Vectors))
}

func TestAFunctionSelectsItsOwnTarget(t *testing.T) {
	m, err := ir.Parse("f.ll", `define void @f() "target-features"="+zve32x,+zvl256b" { ret void }`)
	require.NoError(t, err)
	got := Of(llvm.Config{Triple: "riscv64"}).OfFunc(m.Func("f"))
	assert.True(t, got.Has(Scalable))
	assert.Equal(t, [2]int{256, 32}, [2]int{got.VectorBits, got.LaneBits})
}
