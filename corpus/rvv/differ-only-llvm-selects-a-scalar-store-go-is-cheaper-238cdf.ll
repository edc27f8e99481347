; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only LLVM selects a scalar store: Go is cheaper
; cause: in block %entry Go selects nothing and LLVM SB reg
; acknowledged: Model behind: Go does not model writing a variable lane through memory.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(i8 %x, ptr %p) #0 {
entry:
  %insert = insertelement <3 x i8> zeroinitializer, i8 0, i8 %x
  %insert2 = insertelement <3 x i8> %insert, i8 0, i8 %x
  store <3 x i8> %insert2, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+v" }
