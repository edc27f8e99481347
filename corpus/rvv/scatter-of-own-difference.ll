; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector store: LLVM is cheaper
; cause: in block %entry Go selects PseudoVSOXEI32_V_MF2_MF8 0, vl 2 and LLVM PseudoVSOXEI32_V_MF2_MF8 %p, vl 2
; acknowledged: Model behind: LLVM folds a saturating difference of a value and itself.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, <2 x ptr> %p2) #0 {
entry:
  %load = load <2 x i8>, ptr %p, align 1
  %call = call <2 x i8> @llvm.ssub.sat.v2i8(<2 x i8> %load, <2 x i8> %load)
  %gep = getelementptr i8, ptr %p, i32 1
  %insert = insertelement <2 x ptr> %p2, ptr %gep, i32 0
  %gep2 = getelementptr i8, ptr %p, i32 -1
  %insert2 = insertelement <2 x ptr> %insert, ptr %gep2, i32 1
  call void @llvm.masked.scatter.v2i8.v2p0(<2 x i8> %call, <2 x ptr> align 2 %insert2, <2 x i1> splat (i1 true))
  ret void
}

declare <2 x i8> @llvm.ssub.sat.v2i8(<2 x i8>, <2 x i8>)

declare void @llvm.masked.scatter.v2i8.v2p0(<2 x i8>, <2 x ptr>, <2 x i1>)

attributes #0 = { "target-features"="+v" }
