; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in function-attrs ;; maximum nofpclass
; pass: function-attrs
; defuse: shows code
; defuse: forget nofpclass
; defuse: hide argument in maximum
; defuse: hide constant in maximum
; defuse: avoid maximum
; defuse: gate function-attrs
; witness: %x=+Inf, %p=&a[128]; a: 256 bytes of count 1822 -> expected it returns; got poison or undef where noundef is promised
; cause: A call with nofpclass on its result is taken never to give poison, so noundef is inferred for a function that returns it.
; report: llvm/llvm-project#191338
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f(float noundef %x, ptr %p) {
entry:
  %call = call float @f2(float 0x7FF0000000000000, float 0.000000e+00, float %x, ptr %p)
  ret float %call
}

define float @f2(float %x, float %x2, float %x3, ptr %p) {
entry:
  %call = call nofpclass(inf) float @llvm.maximum.f32(float 0.000000e+00, float %x3)
  ret float %call
}

declare float @llvm.maximum.f32(float, float)
