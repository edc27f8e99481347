; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor ;; select
; pass: attributor
; defuse: shows code
; defuse: define argument
; defuse: avoid select
; defuse: gate attributor
; witness: %c=poison -> expected it returns; got poison or undef where noundef is promised
; cause: A result whose possible values are all constants is taken to be noundef, although a poison operand makes it poison.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(i1 %c) {
entry:
  %select = select i1 %c, i8 1, i8 0
  ret i8 %select
}
