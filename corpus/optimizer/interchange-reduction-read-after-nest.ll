; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add icmp phi xor
; pass: loop-interchange
; defuse: shows code
; defuse: hide phi in xor
; defuse: hide xor in phi
; defuse: hide add in icmp
; defuse: gate loop-interchange
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 0; got 1
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %xor, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %xor, %loop2 ]
  %xor = xor i8 1, %phi4
  %gep = getelementptr [16 x i16], ptr %p, i8 %phi3, i8 %phi
  %add = add i8 %phi3, 1
  %cmp = icmp sge i8 %add, 2
  br i1 %cmp, label %bb, label %loop2

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add2, -1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %phi2
}
