; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: value changed in loop-interchange ;; icmp phi select
; pass: loop-interchange
; defuse: shows code
; defuse: hide icmp in select
; defuse: hide phi in select
; defuse: hide select in phi
; defuse: gate loop-interchange
; witness: %p=&a[0], %x=1; a: 128 bytes of zeros -> expected 1; got 0
; cause: Loops with a reduction are interchanged although its value before the inner loop is used after the nest.
; report: perhaps llvm/llvm-project#202089
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 1, %entry ], [ %select, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %select, %loop2 ]
  %gep = getelementptr [16 x i64], ptr %p, i8 %phi3, i8 %phi
  %cmp = icmp ugt i8 1, 0
  %select = select i1 %cmp, i8 0, i8 %phi4
  %add = add i8 %phi3, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, -1
  %cmp3 = icmp sle i8 %add2, 0
  br i1 %cmp3, label %exit, label %loop

exit:
  ret i8 %phi2
}
