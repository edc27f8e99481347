; format: 1
; RUN: opt -passes=slsr -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in slsr
; pass: slsr
; defuse: shows crash
; defuse: crash Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in slsr
; cause: slsr asks for the fixed size of the scalable element type of a getelementptr.
; report: none found
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr <vscale x 4 x i32>, ptr %p, i16 0
  ret void
}
