; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: poison appeared in indvars ;; add icmp phi
; pass: indvars
; defuse: shows code
; defuse: define argument
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate indvars
; witness: %x=poison, %x2=0 -> expected 1; got poison
; cause: The exit value is start + step * count, which is poison for a poison step even if the loop leaves before it takes one.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i64 %x, i64 %x2) {
entry:
  %add = add i64 %x2, 1
  br label %loop

loop:
  %phi = phi i64 [ %add2, %loop ], [ 1, %entry ]
  %phi2 = phi i64 [ 0, %entry ], [ %add3, %loop ]
  %add2 = add i64 %phi, %x
  %add3 = add i64 %phi2, 1
  %cmp = icmp ne i64 %add3, %add
  br i1 %cmp, label %loop, label %exit

exit:
  ret i64 %phi
}
