package scevdiff_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevdiff"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestAFlagThatOnlyAnExitValueHasIsNamedWithoutAHazard(t *testing.T) {
	t.Parallel()
	results := judgetest.Text(t, scevdiff.Component{}, llvmtest.Release(t), llvm.Config{}, `
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(i64 %x) {
entry:
  br i1 true, label %exit2, label %loop

loop:
  %phi = phi i64 [ %add2, %loop ], [ %x, %entry ]
  %phi2 = phi i64 [ %add, %loop ], [ 1, %entry ]
  %add = add nsw i64 %phi2, 288230376151711741
  %add2 = add nsw i64 %phi, -72057594037927936
  %cmp = icmp ugt i64 %phi2, %phi
  br i1 %cmp, label %exit, label %loop

exit:
  %urem = urem i64 %phi2, 864691128455135232
  ret void

exit2:
  ret void
}
`)
	assert.Equal(t, "exit value keeps flags that hold only inside the loop", results[0].Cause)
}
