; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of a scalar store: Go is cheaper
; cause: in block %entry Go selects SW @g and LLVM SB @g
; acknowledged: Missed optimization: the variable is aligned, so one word would do for four bytes.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer, align 16

define void @f() #0 {
entry:
  call void @llvm.memset.p0.i64(ptr align 1 @g, i8 0, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

attributes #0 = { "target-features"="+v" }
