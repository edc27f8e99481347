; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add getelementptr icmp load phi phi
; pass: loop-interchange
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide getelementptr in load
; defuse: gate loop-interchange
; witness: %p=&a[0]; a: 128 bytes of noise 1773, a[0..]=6e c8 5a 45 ef 2f ff 13 23 45 78 b5 fd 19 36 dd a6 -> expected -40; got 90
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
  %phi3 = phi i8 [ 1, %loop ], [ %add2, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %add, %loop2 ]
  %gep = getelementptr [16 x i8], ptr %p, i8 %phi3, i64 0
  %load = load i8, ptr %gep, align 1
  %add = add i8 %phi4, %load
  %add2 = add i8 %phi3, -1
  %cmp = icmp ne i8 %phi3, 0
  br i1 %cmp, label %loop2, label %bb

bb:
  %add3 = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add3, -1
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %phi2
}
