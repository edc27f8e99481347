; format: 1
; RUN: llc -filetype=obj -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 16 17 18 19 20 21 22
; finding: llvm-crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in IRTranslator
; pass: IRTranslator
; defuse: shows crash
; defuse: crash Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in IRTranslator
; cause: GlobalISel, the default at -O0, takes the size of a getelementptr's scalable element for a fixed one.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %gep = getelementptr <vscale x 4 x i32>, ptr %p, i64 0
  ret void
}

attributes #0 = { "target-features"="+sve2" }
