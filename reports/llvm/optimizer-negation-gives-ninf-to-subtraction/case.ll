; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: a flag on fsub adds poison in instcombine ;; fadd fneg
; pass: instcombine
; defuse: shows code
; defuse: hide fadd in fneg
; defuse: drop fneg
; defuse: avoid fadd
; defuse: avoid fneg
; defuse: gate instcombine
; witness: %x=-Inf -> expected NaN; got poison
; cause: A negation of a difference becomes the reversed difference with the negation's ninf, so infinity less infinity is poison where it was a NaN.
; report: none found
; found: fuzzing
; confirmed: the output is fsub ninf of the argument and itself
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %fsub = fsub float %x, %x
  %fneg = fneg ninf nsz float %fsub
  ret float %fneg
}
