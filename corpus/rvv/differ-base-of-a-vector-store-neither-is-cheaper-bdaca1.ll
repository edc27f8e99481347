; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector store: neither is cheaper
; cause: in block %entry Go selects PseudoVSOXEI8_V_MF4_MF2_MASK %p, vl 4 and LLVM PseudoVSOXEI8_V_MF4_MF2_MASK %p+1, vl 4
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %gep = getelementptr <{ i1 }>, ptr %p, <3 x i32> splat (i32 1), i32 0
  %and = and <3 x i8> <i8 0, i8 1, i8 2>, splat (i8 1)
  %gep2 = getelementptr i16, <3 x ptr> %gep, <3 x i8> %and
  call void @llvm.masked.scatter.v3i16.v3p0(<3 x i16> zeroinitializer, <3 x ptr> align 2 %gep2, <3 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v3i16.v3p0(<3 x i16>, <3 x ptr>, <3 x i1>)

attributes #0 = { "target-features"="+v" }
