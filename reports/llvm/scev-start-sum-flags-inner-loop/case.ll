; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: false flag on a sum in scalar-evolution ;; add icmp phi phi
; pass: scalar-evolution
; defuse: shows claim
; defuse: drop add
; defuse: hide add in add
; defuse: hide add in icmp
; defuse: gate required
; witness: %x=-1 -> expected it wraps with the operands [1 -1]; got (1 + %x)<nuw>
; cause: The nuw of a sum in an inner loop is put on the start of the outer recurrence, although the inner loop may not run.
; report: not searched
; found: fuzzing
; confirmed: opt's output was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add, %loop2 ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ 1, %loop2 ], [ 0, %loop ]
  %add2 = add i8 %phi2, 1
  %add3 = add nuw i8 %phi, %add2
  %cmp = icmp sle i8 %add3, 0
  br i1 %cmp, label %loop2, label %loop

exit:
  ret void
}
