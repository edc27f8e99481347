; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: a flag on fmul adds poison in slp-vectorizer ;; fadd fmul store
; pass: slp-vectorizer
; bug: slp-copyable-lane-gains-nnan
; defuse: shows code
; defuse: hide fmul in fadd
; defuse: drop fmul
; defuse: hide fadd in store
; defuse: avoid fmul
; defuse: gate slp-vectorizer
; witness: %p=&a[88]; a: 96 bytes of noise 2313, i32 a[92]=0x7fc00000, a[88..]=03 58 f2 2d -> expected ?? ?? c0 7f 00 00 00 00; got poison poison poison poison 00 00 00 00
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load float, ptr %p, align 4
  %fmul = fmul nnan float %load, 0.000000e+00
  %fsub = fsub float 0.000000e+00, %fmul
  %gep = getelementptr float, ptr %p, i64 1
  %load2 = load float, ptr %gep, align 4
  %fsub2 = fsub float 0.000000e+00, %load2
  %gep2 = getelementptr float, ptr %p, i64 1
  store float %fsub, ptr %gep2, align 4
  store float %fsub2, ptr %p, align 4
  ret void
}
