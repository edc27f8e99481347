; format: 1
; RUN: opt -passes=loop-bound-split -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Operand is null in loop-bound-split ;; add icmp phi
; pass: loop-bound-split
; defuse: shows crash
; defuse: vague-crash Operand is null
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate loop-bound-split
; cause: A phi after the loop whose value is defined outside it gets a null input from the second loop.
; report: perhaps llvm/llvm-project#192005
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ -1, %entry ], [ %add, %bb3 ]
  %cmp = icmp slt i8 %phi, 0
  br i1 %cmp, label %bb, label %bb2

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  %phi2 = phi i8 [ %x, %bb3 ]
  ret void
}
