; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: a flag on fadd adds poison in slp-vectorizer ;; fadd sqrt
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide fadd in fadd
; defuse: hide fadd in sqrt
; defuse: drop fadd
; defuse: avoid fadd
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 8 bytes of noise 1462, i32 a[4]=0x7fc00000, a[0..]=97 36 43 20 -> expected ?? ?? c0 7f; got poison poison poison poison
; cause: A lane that lacks the fadd of its neighbour is given one with the neighbour's nnan, so a NaN becomes poison.
; report: llvm/llvm-project#198543
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load float, ptr %p, align 4
  %fadd = fadd nnan float %load, 0.000000e+00
  %fadd2 = fadd float %fadd, 0.000000e+00
  %call = call float @llvm.sqrt.f32(float %fadd2)
  %gep = getelementptr float, ptr %p, i64 1
  %load2 = load float, ptr %gep, align 4
  %fadd3 = fadd float %load2, 0.000000e+00
  %call2 = call float @llvm.sqrt.f32(float %fadd3)
  store float %call, ptr %p, align 4
  %gep2 = getelementptr float, ptr %p, i64 1
  store float %call2, ptr %gep2, align 4
  ret void
}

declare float @llvm.sqrt.f32(float)
