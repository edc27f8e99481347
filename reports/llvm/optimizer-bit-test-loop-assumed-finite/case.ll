; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in loop-idiom ;; and icmp phi shl
; pass: loop-idiom
; defuse: shows code
; defuse: hide and in icmp
; defuse: hide phi in and
; defuse: hide phi in shl
; defuse: gate loop-idiom
; witness: no arguments; @unknown.effect #285 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; cause: A loop that shifts until a bit is set is made countable, although it may never end and has effects: with no bit to find, the count is poison.
; report: llvm/llvm-project#84063
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi, 1
  %and = and i8 %phi, 1
  %cmp = icmp ne i8 %and, 0
  call void @unknown.effect()
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

declare void @unknown.effect()
