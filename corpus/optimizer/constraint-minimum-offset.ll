; format: 1
; RUN: opt -passes=constraint-elimination -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: constraint-elimination
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in constraint-elimination ;; add sub
; pass: constraint-elimination
; defuse: shows code
; defuse: define argument
; defuse: drop sub
; defuse: drop add
; defuse: hide sub in add
; defuse: gate constraint-elimination
; witness: %c=poison -> expected it returns; got branch on poison or undef
; cause: Negating an offset of -2^63 overflows, and the false fact that follows decides a comparison.
; report: llvm/llvm-project#218569
; found: rediscovered
; confirmed: the output takes the other side of a branch on constants
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i1 %c) {
entry:
  %sub = sub nsw i64 0, 4611686018427387904
  %add = add nsw i64 %sub, -4611686018427387904
  %cmp = icmp sle i64 %add, 0
  br i1 %cmp, label %exit2, label %bb

bb:
  br i1 %c, label %exit2, label %exit

exit:
  ret void

exit2:
  ret void
}
