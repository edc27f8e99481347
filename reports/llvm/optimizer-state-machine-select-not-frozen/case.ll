; format: 1
; RUN: opt -passes=dfa-jump-threading -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in dfa-jump-threading ;; phi select switch
; pass: dfa-jump-threading
; defuse: shows code
; defuse: define argument
; defuse: hide phi in switch
; defuse: hide select in phi
; defuse: hide constant in select
; defuse: gate dfa-jump-threading
; witness: %c=poison -> expected it returns; got branch on poison or undef
; cause: dfa-jump-threading turns a select into a branch without a freeze, though its result need never reach the switch.
; report: perhaps llvm/llvm-project#199736
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %phi2, %bb2 ]
  switch i8 %phi, label %exit [
    i8 0, label %bb
  ]

exit:
  ret void

bb:
  %select = select i1 %c, i8 0, i8 0
  br label %bb2

bb2:
  %phi2 = phi i8 [ %select, %bb ]
  br i1 true, label %exit2, label %loop

exit2:
  ret void
}
