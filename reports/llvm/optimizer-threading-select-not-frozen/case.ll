; format: 1
; RUN: opt -passes=jump-threading -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in jump-threading ;; icmp phi select
; pass: jump-threading
; defuse: shows code
; defuse: define argument
; defuse: hide select in phi
; defuse: hide constant in select
; defuse: hide phi in icmp
; defuse: gate jump-threading
; witness: %c=false, %c2=poison; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; cause: A select becomes a branch without a freeze, ahead of a call that need not return.
; report: llvm/llvm-project#199702
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i1 %c, i1 %c2) {
entry:
  br i1 %c, label %bb2, label %bb

bb:
  %select = select i1 %c2, i8 0, i8 1
  br label %bb2

bb2:
  %phi = phi i8 [ %select, %bb ], [ 0, %entry ]
  call void @unknown.effect()
  %cmp = icmp eq i8 %phi, 0
  br i1 %cmp, label %exit, label %exit

exit:
  ret void
}

declare void @unknown.effect()
