; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-interchange
; kind: crash
; bad: 22
; finding: llvm-crash: Instruction does not dominate all uses! in loop-interchange ;; add getelementptr icmp phi
; pass: loop-interchange
; defuse: shows crash
; defuse: vague-crash Instruction does not dominate all uses!
; defuse: hide add in getelementptr
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-interchange
; bug: interchange-outer-step-in-inner-loop

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  br label %loop2

loop2:
  %phi2 = phi i8 [ 0, %loop ], [ %add2, %loop2 ]
  %add = add i8 %phi, 1
  %gep = getelementptr [16 x i16], ptr %p, i8 %phi2, i8 %add
  %add2 = add i8 %phi2, 1
  %cmp = icmp sge i8 %add2, %x
  br i1 %cmp, label %bb, label %loop2

bb:
  %cmp2 = icmp sge i8 %phi, 1
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}
