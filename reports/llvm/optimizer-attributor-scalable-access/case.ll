; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 13 18 19 20 21 22
; good: 14 15 16 17
; finding: llvm-crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in attributor
; pass: attributor
; defuse: shows crash
; defuse: crash Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in attributor
; cause: The Attributor asks for the fixed size of a scalable vector that is loaded.
; report: none found
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <vscale x 1 x double>, ptr %p, align 8
  ret void
}
