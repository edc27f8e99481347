; format: 1
; RUN: opt -passes=loop-reduce -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-reduce ;; add icmp phi
; pass: loop-reduce
; defuse: shows code
; defuse: define argument
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: hide phi in icmp
; defuse: gate loop-reduce
; witness: %x=poison -> expected it returns; got branch on poison or undef
; cause: The exit test is rewritten to use the counter after its step, so a poison step reaches a branch that did not depend on it.
; report: perhaps llvm/llvm-project#174200
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %loop2 ]
  %cmp = icmp ne i8 1, %phi
  br i1 %cmp, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ %add, %loop2 ], [ 0, %loop ]
  %cmp2 = icmp sge i8 %phi2, 0
  %add = add i8 %phi2, %x
  br i1 %cmp2, label %loop, label %loop2

exit:
  ret void
}
