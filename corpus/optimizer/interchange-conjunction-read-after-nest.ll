; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; and icmp phi xor
; pass: loop-interchange
; defuse: shows code
; defuse: tame and
; defuse: hide and in phi
; defuse: hide icmp in xor
; defuse: gate loop-interchange
; witness: %x=1, %p=&a[128]; a: 256 bytes of noise 2706 -> expected 0; got 1
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 1, %entry ], [ %and, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %and, %loop2 ]
  %gep = getelementptr [16 x i32], ptr %p, i8 %phi3, i8 %phi
  %and = and i8 %phi4, 0
  %add = add i8 %phi3, 1
  %cmp = icmp ne i8 %add, %x
  br i1 %cmp, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add2, 2
  %xor = xor i1 %cmp2, true
  br i1 %xor, label %exit, label %loop

exit:
  ret i8 %phi2
}
