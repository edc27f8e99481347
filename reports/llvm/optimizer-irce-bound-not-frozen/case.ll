; format: 1
; RUN: opt -passes=irce -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in irce ;; add icmp phi
; pass: irce
; defuse: shows code
; defuse: define argument
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate irce
; witness: %x=poison; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; cause: The bound of a range check is branched on ahead of the loop without a freeze, although a call that need not return came before the check.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  call void @unknown.effect()
  %cmp = icmp slt i8 %phi, %x
  br i1 %cmp, label %bb, label %exit

bb:
  %add = add i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 1
  br i1 %cmp2, label %loop, label %exit2

exit:
  ret void

exit2:
  ret void
}

declare void @unknown.effect()
