; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-vectorize
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on add adds poison in loop-vectorize ;; icmp phi sub
; pass: loop-vectorize
; defuse: shows code
; defuse: drop add
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-vectorize
; witness: %x=4 -> expected false; got poison
; cause: An induction that falls by a sub nuw is widened as an add of a negative step, which is given that nuw and so wraps in every lane but the first.
; report: none found
; found: fuzzing
; confirmed: the output has add nuw of the start and -1
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %sub, %loop ]
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit

exit:
  ret i1 %cmp
}
