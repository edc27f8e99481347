; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector load: Go is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_M1 %p, vl 10 and LLVM nothing

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <5 x i16>, ptr %p, align 1
  %shuffle = shufflevector <5 x i16> %load, <5 x i16> poison, <2 x i32> <i32 3, i32 7>
  br label %exit

exit:
  store <2 x i16> %shuffle, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+v" }
