; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on fmul adds poison in instcombine ;; fadd fmul fneg
; pass: instcombine
; defuse: shows code
; defuse: hide fmul in fadd
; defuse: hide fneg in fmul
; defuse: drop fadd
; defuse: avoid fadd
; defuse: avoid fmul
; defuse: gate instcombine
; witness: %x=-0, %x2=+Inf -> expected NaN; got poison
; cause: A sum with a negated product becomes a difference, and the new product gets the sum's ninf, so zero times infinity is poison where it was a NaN.
; report: none found
; found: fuzzing
; confirmed: the output has fmul ninf
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x, float %x2) {
entry:
  %fneg = fneg float %x2
  %fmul = fmul float %x, %fneg
  %fadd = fadd ninf float 0.000000e+00, %fmul
  ret float %fadd
}
