; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector store: neither is cheaper
; cause: in block %entry Go selects PseudoVSOXEI32_V_M2_MF2_MASK 0, vl 4 and LLVM PseudoVSOXEI32_V_M2_MF2_MASK %p, vl 4
; acknowledged: Model behind: LLVM finds the common base of pointers that were inserted one by one.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %gep = getelementptr i8, ptr %p, i32 -1
  %insert = insertelement <3 x ptr> poison, ptr %gep, i32 0
  %gep2 = getelementptr i8, ptr %p, i32 1
  %insert2 = insertelement <3 x ptr> %insert, ptr %gep2, i32 1
  call void @llvm.masked.scatter.v3i8.v3p0(<3 x i8> zeroinitializer, <3 x ptr> align 1 %insert2, <3 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v3i8.v3p0(<3 x i8>, <3 x ptr>, <3 x i1>)

attributes #0 = { "target-features"="+zve64x" }
