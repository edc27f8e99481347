; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: vector length of an access: LLVM is cheaper
; cause: in block %entry Go selects PseudoVSE64_V_M1 %p, vl 1 and LLVM PseudoVSE64_V_M1 %p, vl 2
; acknowledged: Model behind: LLVM merges the stores of two extracted lanes.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<3 x i64> %x, ptr %p) #0 {
entry:
  %shuffle = shufflevector <3 x i64> %x, <3 x i64> zeroinitializer, <3 x i32> <i32 0, i32 5, i32 2>
  %extract = extractelement <3 x i64> %shuffle, i32 0
  store i64 %extract, ptr %p, align 8
  %extract2 = extractelement <3 x i64> %shuffle, i32 1
  %gep = getelementptr i8, ptr %p, i64 8
  store i64 %extract2, ptr %gep, align 8
  ret void
}

attributes #0 = { "target-features"="+v" }
