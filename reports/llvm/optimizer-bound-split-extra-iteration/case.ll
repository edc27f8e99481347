; format: 1
; RUN: opt -passes=loop-bound-split -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in loop-bound-split ;; add icmp phi
; pass: loop-bound-split
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate loop-bound-split
; witness: no arguments -> expected true; got false
; cause: The second loop is entered whenever the counter differs from the bound, which is wrong for an exit test with sle, so it runs an iteration too many.
; report: perhaps llvm/llvm-project#207360
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb3 ]
  %cmp = icmp slt i8 %phi, 1
  br i1 %cmp, label %bb, label %bb2

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp sle i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i1 %cmp
}
