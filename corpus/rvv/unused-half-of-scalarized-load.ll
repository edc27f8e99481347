; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: LLVM is cheaper
; cause: in block %entry Go selects LW %p+12 and LLVM nothing
; acknowledged: Model behind: LLVM drops the loads of a lane that is not used.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define i64 @f(ptr %p) {
entry:
  %load = load <2 x i64>, ptr %p, align 8
  %extract = extractelement <2 x i64> %load, i32 0
  ret i64 %extract
}
