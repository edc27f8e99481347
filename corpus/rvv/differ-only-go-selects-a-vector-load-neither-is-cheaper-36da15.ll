; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector load: neither is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_M1 %p, vl 9 and LLVM nothing
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <2 x i8> @f(ptr %p) #0 {
entry:
  %load = load <9 x i8>, ptr %p, align 1
  %shuffle = shufflevector <9 x i8> %load, <9 x i8> zeroinitializer, <2 x i32> <i32 poison, i32 4>
  ret <2 x i8> %shuffle
}

attributes #0 = { "target-features"="+v" }
