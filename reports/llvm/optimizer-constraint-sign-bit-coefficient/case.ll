; format: 1
; RUN: opt -S -passes=constraint-elimination -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in constraint-elimination ;; add shl
; pass: constraint-elimination
; defuse: shows code
; defuse: drop shl
; defuse: drop add
; defuse: hide shl in add
; defuse: gate constraint-elimination
; witness: no arguments -> expected it returns; got branch on poison or undef
; cause: An unsigned term of 2^63 becomes a negative number in the constraint system, and a false comparison is folded to true.
; report: perhaps llvm/llvm-project#218569
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %shl = shl nuw i64 1, 63
  %add = add nuw i64 %shl, 1
  %cmp = icmp ule i64 %add, 0
  br i1 %cmp, label %bb, label %exit2

bb:
  %shl2 = shl i64 0, -1
  %cmp2 = icmp ult i64 %shl2, 0
  br i1 %cmp2, label %exit2, label %exit

exit:
  ret void

exit2:
  ret void
}
