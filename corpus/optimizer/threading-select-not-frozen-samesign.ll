; format: 1
; RUN: opt -passes=jump-threading -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: jump-threading
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on icmp adds poison in jump-threading ;; icmp phi select
; pass: jump-threading
; defuse: shows code
; defuse: drop icmp
; defuse: hide select in phi
; defuse: hide constant in select
; defuse: gate jump-threading
; witness: %x=-1, %c=false; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; bug: threading-select-not-frozen

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 noundef %x, i1 %c) {
entry:
  br i1 %c, label %bb2, label %bb

bb:
  %cmp = icmp samesign sle i8 %x, 0
  %select = select i1 %cmp, i8 0, i8 1
  br label %bb2

bb2:
  %phi = phi i8 [ %select, %bb ], [ 0, %entry ]
  call void @unknown.effect()
  %cmp2 = icmp ne i8 %phi, 0
  br i1 %cmp2, label %exit, label %exit

exit:
  ret void
}

declare void @unknown.effect()
