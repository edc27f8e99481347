; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: LLVM is cheaper
; cause: in block %entry Go selects LH %p+4 and LLVM nothing
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <1 x i48>, ptr %p, align 8
  %extract = extractelement <1 x i48> %load, i8 0
  %trunc = trunc i48 %extract to i8
  store i8 %trunc, ptr %p, align 4
  ret void
}
