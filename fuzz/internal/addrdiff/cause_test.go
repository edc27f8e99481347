package addrdiff_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrdiff"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestAWrongValueIsNotPutDownToAHazardThatBreaksTheIR(t *testing.T) {
	t.Parallel()
	results := judgetest.Text(t, addrdiff.Component{}, llvmtest.Release(t), llvm.Config{}, `
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-p:64:64:64:32"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p, i64 %x) {
entry:
  %add = add nsw i32 0, -2147483647
  %sext = sext i32 %add to i64
  %gep = getelementptr i8, ptr %p, i64 %sext
  %gep2 = getelementptr i8, ptr %gep, i64 %x
  %mul = mul i64 %sext, 2
  %ptrtoint = ptrtoint ptr %gep2 to i64
  %add2 = add i64 %mul, %ptrtoint
  %inttoptr = inttoptr i64 %add2 to ptr
  br i1 true, label %exit, label %exit2

exit:
  call void @rarely.p0(ptr %inttoptr)
  ret void

exit2:
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }
`)
	assert.Equal(t, "index width of the data layout ignored", results[0].Cause)
}

func TestInboundsFromAnInputWithoutAnyIsNamed(t *testing.T) {
	t.Parallel()
	results := judgetest.Text(t, addrdiff.Component{}, llvmtest.Release(t), llvm.Config{}, `
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32-p:32:32"
target triple = "aarch64-linux-gnu"

define void @f(i32 %x, i32 %x2) {
entry:
  %add = add i32 %x2, -1
  %inttoptr = inttoptr i32 %add to ptr
  br label %exit

exit:
  %ptrtoint = ptrtoint ptr %inttoptr to i32
  %add2 = add i32 %ptrtoint, %x
  %inttoptr2 = inttoptr i32 %add2 to ptr
  store i32 0, ptr %inttoptr2, align 1
  ret void
}
`)
	assert.Equal(t, "inbounds invented when a match is retried", results[0].Cause)
}
