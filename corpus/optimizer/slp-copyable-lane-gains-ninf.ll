; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on fdiv adds poison in slp-vectorizer ;; bitcast copysign fdiv
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide fdiv in copysign
; defuse: drop fdiv
; defuse: hide bitcast in copysign
; defuse: avoid fdiv
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=0x7f800000; a: 12 bytes of noise 1235 -> expected 00 00 80 7f; got poison poison poison poison
; bug: slp-copyable-lane-gains-nnan

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i32 %x) {
entry:
  %bitcast = bitcast i32 0 to float
  %fdiv = fdiv ninf float %bitcast, 0.000000e+00
  %call = call float @llvm.copysign.f32(float %fdiv, float 0.000000e+00)
  %bitcast2 = bitcast i32 %x to float
  %call2 = call float @llvm.copysign.f32(float %bitcast2, float 0.000000e+00)
  %gep = getelementptr float, ptr %p, i64 1
  store float %call, ptr %gep, align 4
  %gep2 = getelementptr float, ptr %p, i64 2
  store float %call2, ptr %gep2, align 4
  ret void
}

declare float @llvm.copysign.f32(float, float)
