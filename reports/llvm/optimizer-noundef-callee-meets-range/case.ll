; format: 1
; RUN: opt -passes=function-attrs -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in function-attrs ;; call range
; pass: function-attrs
; defuse: shows code
; defuse: forget range
; defuse: hide call in ret
; defuse: hide constant in ret
; defuse: gate function-attrs
; witness: no arguments -> expected it returns; got poison or undef where noundef is promised
; cause: A callee is inferred to be noundef, and its call then counts as free of poison, although the range of the call makes it poison.
; report: perhaps llvm/llvm-project#88026
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f() {
entry:
  %call = call range(i32 -6, 19) i32 @f2(i32 0, i32 0)
  ret i32 %call
}

define i32 @f2(i32 %x, i32 %x2) {
entry:
  ret i32 -8
}
