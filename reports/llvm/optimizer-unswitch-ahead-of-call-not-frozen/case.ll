; format: 1
; RUN: opt -passes='loop-mssa(simple-loop-unswitch<nontrivial>)' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in simple-loop-unswitch ;; icmp
; pass: simple-loop-unswitch
; defuse: shows code
; defuse: define argument
; defuse: hide argument in icmp
; defuse: hide icmp in br
; defuse: gate simple-loop-unswitch
; witness: %x=poison; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; cause: The invariant condition is tested ahead of the loop without a freeze, although a call that need not return came before it.
; report: perhaps llvm/llvm-project#219510
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  %cmp = icmp eq i8 %x, %x
  br i1 %cmp, label %exit, label %bb

exit:
  ret void

bb:
  br label %loop
}

declare void @unknown.effect()
