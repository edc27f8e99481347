; format: 1
; RUN: opt -passes=jump-threading -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: jump-threading
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on trunc adds poison in jump-threading ;; icmp phi select
; pass: jump-threading
; defuse: shows code
; defuse: hide select in phi
; defuse: hide constant in select
; defuse: hide phi in icmp
; defuse: gate jump-threading
; witness: %x=2, %c=true; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; bug: threading-select-not-frozen

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x, i1 %c) {
entry:
  br i1 %c, label %bb, label %bb2

bb:
  %trunc = trunc nsw i8 %x to i1
  %select = select i1 %trunc, i8 1, i8 0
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
