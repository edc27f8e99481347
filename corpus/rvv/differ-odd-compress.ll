; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: Go avoids an unsound rule of LLVM
; cause: in block %entry Go selects PseudoVSE32_V_M2 %p, vl reg and LLVM PseudoVSE32_V_M2_MASK %p, vl 5
; acknowledged: Unsound step: LLVM widens a compressing store of an odd count into a masked one.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  call void @llvm.masked.compressstore.v5f32(<5 x float> zeroinitializer, ptr align 8 %p, <5 x i1> <i1 true, i1 true, i1 false, i1 false, i1 false>)
  ret void
}

declare void @llvm.masked.compressstore.v5f32(<5 x float>, ptr, <5 x i1>)

attributes #0 = { "target-features"="+v" }
