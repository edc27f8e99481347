; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: poison appeared in instcombine ;; call umax
; pass: instcombine
; defuse: shows code
; defuse: hide argument in umax
; defuse: hide argument in call
; defuse: hide constant in call
; defuse: avoid umax
; defuse: gate instcombine
; witness: %x=1 -> expected 1; got poison
; cause: The operands of a commutative intrinsic are swapped, and their attributes stay in place.
; report: llvm/llvm-project#115890
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(i32 range(i32 -4, 53) %x) {
entry:
  %call = call i32 @f2(i32 0, i32 0, i32 0)
  %call2 = call i32 @f2(i32 %x, i32 0, i32 63)
  ret i32 %call2
}

define internal i32 @f2(i32 %x, i32 %x2, i32 %x3) {
entry:
  %call = call i32 @llvm.umin.i32(i32 %x3, i32 %x)
  ret i32 %call
}

declare i32 @llvm.umin.i32(i32, i32)
