; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of a vector load: neither is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_MF4 %p, vl 2 and LLVM PseudoVLE16_V_MF2 %p, vl 1
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <1 x i16>, ptr %p, align 1
  %load2 = load <1 x i16>, ptr %p, align 4
  %sub = sub <1 x i16> %load2, splat (i16 1)
  store <1 x i16> %sub, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+zve32x,+zvl128b" }
