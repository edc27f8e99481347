; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: form of an access: LLVM is cheaper
; finding: differ: only Go selects a scalar store: LLVM is cheaper
; cause: in block %entry Go selects SB %p+reg+1 and LLVM nothing
; acknowledged: Model behind: LLVM knows that the load lies below both stores, and drops the first.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x) {
entry:
  %and = and i8 %x, 1
  %gep = getelementptr i8, ptr %p, i8 %and
  %gep2 = getelementptr i8, ptr %gep, i8 1
  store i8 0, ptr %gep2, align 1
  %load = load <1 x i8>, ptr %p, align 1
  store <1 x i8> %load, ptr %gep2, align 1
  ret void
}
