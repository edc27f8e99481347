; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on sub adds poison in loop-idiom ;; icmp lshr phi
; pass: loop-idiom
; defuse: shows code
; defuse: hide lshr in icmp
; defuse: hide lshr in phi
; defuse: hide phi in lshr
; defuse: gate loop-idiom
; witness: %x=-2 -> expected it returns; got branch on poison or undef
; cause: The counter that replaces a shift-until-zero test is decremented with nsw, although in i2 the count does not fit as a signed number.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i2 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %phi2 = phi i2 [ %lshr, %loop ], [ %x, %entry ]
  %lshr = lshr i2 %phi2, 1
  %cmp = icmp eq i2 %lshr, 0
  %add = add i8 %phi, -1
  br i1 %cmp, label %exit, label %loop

exit:
  ret i8 %phi
}
