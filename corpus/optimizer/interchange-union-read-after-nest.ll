; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add icmp or phi
; pass: loop-interchange
; defuse: shows code
; defuse: hide or in phi
; defuse: hide phi in or
; defuse: hide add in icmp
; defuse: gate loop-interchange
; witness: %p=&a[0], %x=1; a: 1 bytes of noise 2150 -> expected 1; got 0
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %or, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %or, %loop2 ]
  %gep = getelementptr [16 x i8], ptr %p, i8 %phi3, i8 %phi
  %or = or i8 %phi4, 1
  %add = add i8 %phi3, 1
  %cmp = icmp ne i8 %add, %x
  br i1 %cmp, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add2, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %phi2
}
