; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add getelementptr icmp phi phi
; pass: loop-interchange
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate loop-interchange
; witness: %p=&a[128]; a: 256 bytes of count 3864 -> expected -128; got 0
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add3, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %add, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add2, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %add, %loop2 ]
  %add = add i8 %phi4, %phi3
  %gep = getelementptr [16 x i64], ptr %p, i8 %phi3, i8 %phi
  %add2 = add i8 %phi3, 1
  %cmp = icmp ne i8 %add2, 0
  br i1 %cmp, label %loop2, label %bb

bb:
  %add3 = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add3, 0
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %phi2
}
