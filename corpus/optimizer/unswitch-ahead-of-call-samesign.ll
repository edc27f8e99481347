; format: 1
; RUN: opt -passes='loop-mssa(simple-loop-unswitch<nontrivial>)' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-mssa(simple-loop-unswitch<nontrivial>)
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on icmp adds poison in simple-loop-unswitch ;; icmp
; pass: simple-loop-unswitch
; defuse: shows code
; defuse: drop icmp
; defuse: hide argument in icmp
; defuse: hide constant in icmp
; defuse: gate simple-loop-unswitch
; witness: %x=-6; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; bug: unswitch-ahead-of-call-not-frozen

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %cmp = icmp samesign slt i8 %x, 1
  call void @unknown.effect()
  br i1 %cmp, label %bb, label %exit

exit:
  ret void

bb:
  br label %loop
}

declare void @unknown.effect()
