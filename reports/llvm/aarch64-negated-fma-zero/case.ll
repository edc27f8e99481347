; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fma fneg nsz
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nsz
; defuse: hide fma in fneg
; defuse: avoid fma
; defuse: avoid fneg
; defuse: gate required
; witness: %x=-0.011475994 -> expected the result is 0x80000000; got the result is 0x0
; cause: The negation of an fma becomes fnmadd, which gives +0 where the sum cancels and the negation is -0.
; report: none found
; found: fuzzing
; confirmed: the assembly has fnmadd
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %call = call float @llvm.fma.f32(float %x, float 0.000000e+00, float 0.000000e+00)
  %fneg = fneg float %call
  ret float %fneg
}

declare float @llvm.fma.f32(float, float, float)
