; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector store: neither is cheaper
; cause: in block %entry Go selects PseudoVSE8_V_MF8 %p, vl max and LLVM nothing
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load volatile <vscale x 1 x i8>, ptr %p, align 16
  %insert = insertelement <vscale x 1 x i8> %load, i8 0, i32 1
  store <vscale x 1 x i8> %insert, ptr %p, align 16
  ret void
}

attributes #0 = { "target-features"="+v" }
