; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor ;; noundef range umax
; pass: attributor
; defuse: shows code
; defuse: forget noundef
; defuse: forget range
; defuse: avoid umax
; defuse: gate attributor
; witness: %x=53 -> expected it returns; got poison or undef where noundef is promised
; cause: A call is given noundef, although its own range can make its result poison.
; report: llvm/llvm-project#88026
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(i32 %x) {
entry:
  %call = call range(i32 -5, 53) i32 @f2(i32 %x)
  ret i32 %call
}

define i32 @f2(i32 %x) {
entry:
  %call = call range(i32 -6, 88) noundef i32 @llvm.umin.i32(i32 %x, i32 %x)
  ret i32 %call
}

declare i32 @llvm.umin.i32(i32, i32)
