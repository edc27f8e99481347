; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only LLVM selects a scalar load: Go is cheaper
; cause: in block %entry Go selects nothing and LLVM LW reg
; acknowledged: Model behind: without vectors, LLVM copies an odd vector that is passed by reference.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <3 x float> @f(<3 x float> %x) {
entry:
  ret <3 x float> %x
}
