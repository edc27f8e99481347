; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in instcombine ;; maximum nofpclass
; pass: instcombine
; defuse: shows code
; defuse: forget nofpclass
; defuse: hide constant in maximum
; defuse: avoid maximum
; defuse: gate instcombine
; witness: %x=7.499763 -> expected 7.499763; got poison
; bug: commuted-call-keeps-attributes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %call = call float @llvm.maximum.f32(float nofpclass(pnorm) 0.000000e+00, float %x)
  ret float %call
}

declare float @llvm.maximum.f32(float, float)
