; format: 1
; RUN: opt -passes=loop-bound-split -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-crash: SIGSEGV at LoopBoundSplitPass::run in loop ;; add icmp phi sub
; pass: loop
; defuse: shows crash
; defuse: vague-crash SIGSEGV at LoopBoundSplitPass::run in loop
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate loop-bound-split
; cause: loop-bound-split dies where the exit test compares a value derived from the counter, and not its next value.
; report: perhaps llvm/llvm-project#192005
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb3 ]
  %sub = sub i8 %phi, 0
  %cmp = icmp sle i8 %phi, 0
  br i1 %cmp, label %bb2, label %bb

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %sub, 1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}
