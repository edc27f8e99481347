; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of the offsets: neither is cheaper
; cause: in block %entry Go selects PseudoVSOXEI8_V_MF4_MF4_MASK %p+4, vl 4 and LLVM PseudoVSOXEI64_V_M2_MF4_MASK %p+4, vl 4
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %gep = getelementptr <{ i32, [0 x i8] }>, ptr %p, i32 0, i32 1, <3 x i64> <i64 2, i64 1, i64 poison>
  call void @llvm.masked.scatter.v3i8.v3p0(<3 x i8> zeroinitializer, <3 x ptr> align 1 %gep, <3 x i1> <i1 false, i1 true, i1 false>)
  ret void
}

declare void @llvm.masked.scatter.v3i8.v3p0(<3 x i8>, <3 x ptr>, <3 x i1>)

attributes #0 = { "target-features"="+v" }
