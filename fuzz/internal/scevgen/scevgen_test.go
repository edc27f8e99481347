package scevgen

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func generate(seed uint64, cases int) *ir.Module {
	m := ir.NewModule()
	stream := gen.Stream{Seed: seed, Component: "scev"}
	for i := range cases {
		Generator{}.Generate(stream.ForCase(i), m, llvm.Config{}, fmt.Sprintf("f%d", i))
	}
	return m
}

func TestCasesAreValidAndHaveALoop(t *testing.T) {
	for _, f := range generate(1, 3000).Definitions() {
		require.NoError(t, ir.VerifyFunc(f), "%v", f)
		require.NotEmpty(t, ir.Loops(ir.Dominators(f)).All, "%v", f)
	}
}

func TestCasesDependOnTheSeedAlone(t *testing.T) {
	assert.Equal(t, generate(7, 100).String(), generate(7, 100).String())
	assert.NotEqual(t, generate(7, 100).String(), generate(8, 100).String())
}

func TestCasesReachEveryKindOfClaim(t *testing.T) {
	command := llvm.Command{Tool: "opt", Args: []string{"-passes=print<scalar-evolution>", "-disable-output"}}
	out, err := llvmtest.Release(t).Run(t.Context(), command, []byte(generate(2, 600).String()))
	require.NoError(t, err)
	require.Nil(t, out.Failure)
	for what, pattern := range map[string]string{
		"polynomial":        `,\+,\d+,\+,`,
		"nested recurrence": `-->  \{\{`,
		"pointer":           `\{%p,\+,`,
		"sequential min":    ` umin_seq `,
		"select-like phi":   `%merged\d+ = phi .*\n  -->  \(.* [su]m(ax|in) `,
		"value after loop":  `\)  -->  `,
		"wrap predicate":    `Added Flags: <n[us]sw>`,
		"equal predicate":   `Equal predicate`,
		"max or zero":       `either this or zero`,
		"several exits":     `<multiple exits> backedge-taken count is`,
		"simulated count":   `: backedge-taken count is i32 \d+\n`,
		"unreachable code":  `-->  poison`,
		"symbolic divisor":  ` /u %`,
	} {
		assert.True(t, regexp.MustCompile(pattern).Match(out.Stderr), what)
	}
}

func FuzzGenerate(f *testing.F) {
	f.Add([]byte{})
	f.Add(make([]byte, 4000))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := ir.NewModule()
		Generator{}.Generate(gen.FromBytes(data), m, llvm.Config{}, "f")
		require.NoError(t, ir.Verify(m))
	})
}

func BenchmarkGenerate(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		Generator{}.Generate(gen.NewRand(seed, 0), ir.NewModule(), llvm.Config{}, "f")
	}
}
