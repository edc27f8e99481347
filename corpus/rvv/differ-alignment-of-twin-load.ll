; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of a scalar load: LLVM is cheaper
; cause: in block %entry Go selects LWU %p and LLVM LD %p
; acknowledged: Model behind: LLVM gives two equal loads the greater of their alignments.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i64 @f(ptr %p) {
entry:
  %load = load i64, ptr %p, align 4
  %load2 = load i64, ptr %p, align 8
  ret i64 %load
}
