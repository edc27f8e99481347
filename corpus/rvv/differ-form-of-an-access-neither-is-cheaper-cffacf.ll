; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: form of an access: neither is cheaper
; cause: in block %entry Go selects SH %p+252 and LLVM PseudoVSE16_V_M1 %p+252, vl 1
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  %load = load <255 x i8>, ptr %p2, align 1
  store <255 x i8> %load, ptr %p, align 2
  ret void
}

attributes #0 = { vscale_range(2,2) "target-features"="+v" }
