; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector store: LLVM is cheaper
; cause: in block %entry Go selects PseudoVSE32_V_M2 %p, vl 8 and LLVM nothing
; acknowledged: Model behind: LLVM sees that the fields of a load with no active lane are undefined.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call <16 x i32> @llvm.vp.load.v16i32.p0(ptr align 4 %p, <16 x i1> zeroinitializer, i32 0)
  %call2 = call { <8 x i32>, <8 x i32> } @llvm.vector.deinterleave2.v16i32(<16 x i32> %call)
  %extract = extractvalue { <8 x i32>, <8 x i32> } %call2, 0
  store <8 x i32> %extract, ptr %p, align 4
  ret void
}

declare <16 x i32> @llvm.vp.load.v16i32.p0(ptr, <16 x i1>, i32)

declare { <8 x i32>, <8 x i32> } @llvm.vector.deinterleave2.v16i32(<16 x i32>)

attributes #0 = { "target-features"="+v" }
