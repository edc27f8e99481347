; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add phi smax
; pass: loop-interchange
; defuse: shows code
; defuse: hide phi in smax
; defuse: hide smax in phi
; defuse: drop add
; defuse: avoid smax
; defuse: gate loop-interchange
; witness: %p=&a[0], %x=1; a: 2 bytes of noise 2562, a[0..]=61 -> expected 0; got 1
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 1, %entry ], [ %call, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %call, %loop2 ]
  %gep = getelementptr [16 x i8], ptr %p, i8 %phi3, i64 0
  %load = load i8, ptr %gep, align 1
  %call = call i8 @llvm.smin.i8(i8 %phi4, i8 0)
  %add = add nsw i8 %phi3, 1
  %cmp = icmp ne i8 %add, %x
  br i1 %cmp, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add2, 0
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %phi2
}

declare i8 @llvm.smin.i8(i8, i8)
