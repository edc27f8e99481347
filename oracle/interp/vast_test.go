package interp

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestAVastCopyIsRefusedBeforeItsBytesAreTracked(t *testing.T) {
	m, err := ir.Parse("vast.ll", `define void @f(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 68719476736, i1 false)
  ret void
}`)
	require.NoError(t, err)
	runs := 0
	NewProgram(m).Explore(m.Func("f"), Options{}, func(run *Run) bool {
		runs++
		return assert.False(t, run.Conclusive())
	})
	assert.Positive(t, runs)
}
