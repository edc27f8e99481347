; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: form of an access: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLE32_V_MF2 %p, vl 2 and LLVM LW %p
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %gep = getelementptr i8, ptr %p, i64 8
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %gep, ptr align 4 %p, i64 20, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { "target-features"="+v,+zvl256b" }
