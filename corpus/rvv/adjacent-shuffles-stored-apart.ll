; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: vector length of an access: Go is cheaper
; cause: in block %entry Go selects PseudoVSE8_V_MF8 %p, vl 4 and LLVM PseudoVSE8_V_MF8 %p, vl 2
; acknowledged: Missed optimization: two adjacent stores of shuffles are not merged.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, <8 x i8> %x) #0 {
entry:
  %shuffle = shufflevector <8 x i8> %x, <8 x i8> zeroinitializer, <2 x i32> <i32 3, i32 7>
  %shuffle2 = shufflevector <8 x i8> %x, <8 x i8> zeroinitializer, <2 x i32> <i32 0, i32 4>
  store <2 x i8> %shuffle, ptr %p, align 1
  %gep = getelementptr i8, ptr %p, i32 2
  store <2 x i8> %shuffle2, ptr %gep, align 1
  ret void
}

attributes #0 = { "target-features"="+v,+zvl256b" }
