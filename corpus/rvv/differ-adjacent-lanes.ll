; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: register group of an access: Go is cheaper
; cause: in block %entry Go selects PseudoVSE32_V_M1 %p-12, vl 4 and LLVM PseudoVSE32_V_MF2 %p-12, vl 2
; acknowledged: Missed optimization: four adjacent stores of one lane could be one store.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <1 x i32> %x) #0 {
entry:
  %extract = extractelement <1 x i32> %x, i32 0
  %gep = getelementptr i8, ptr %p, i64 -4
  store i32 %extract, ptr %gep, align 4
  %extract2 = extractelement <1 x i32> %x, i32 0
  %gep2 = getelementptr i8, ptr %p, i64 -8
  store i32 %extract2, ptr %gep2, align 4
  %extract3 = extractelement <1 x i32> %x, i32 0
  %gep3 = getelementptr i8, ptr %p, i64 -12
  store i32 %extract3, ptr %gep3, align 4
  %extract4 = extractelement <1 x i32> %x, i32 0
  store i32 %extract4, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+v" }
