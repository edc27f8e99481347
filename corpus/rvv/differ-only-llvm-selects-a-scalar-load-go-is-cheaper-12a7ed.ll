; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only LLVM selects a scalar load: Go is cheaper
; cause: in block %entry Go selects nothing and LLVM LW reg
; acknowledged: Model behind: Go does not model reading a variable lane through memory.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(i32 %x, ptr %p) #0 {
entry:
  %extract = extractelement <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, i32 %x
  %trunc = trunc i32 %extract to i8
  store i8 %trunc, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+m,+v" }
