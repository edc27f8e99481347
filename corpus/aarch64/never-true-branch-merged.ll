; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in simplifycfg ;; fcmp or
; pass: simplifycfg
; defuse: shows code
; defuse: tame or
; defuse: hide fcmp in or
; defuse: hide or in br
; defuse: avoid fcmp
; defuse: gate optional
; witness: %p=&a[0], %x=3; a: 128 bytes of count 0, at 0x6001af80 -> expected the result is 0x0; got the result is 0x706050403020100
; bug: never-true-branch
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define double @f(ptr %p, float %x) {
entry:
  %cmp = fcmp false float 0.000000e+00, %x
  %or = or i1 false, %cmp
  br i1 %or, label %exit, label %exit2

exit:
  %load = load double, ptr %p, align 8
  ret double %load

exit2:
  ret double 0.000000e+00
}
