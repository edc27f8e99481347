; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: poison appeared in attributor ;; maximum nofpclass
; pass: attributor
; defuse: shows code
; defuse: forget nofpclass
; defuse: hide argument in maximum
; defuse: hide constant in maximum
; defuse: avoid maximum
; defuse: gate attributor
; witness: %x=0 -> expected 0; got poison
; cause: The nofpclass of an argument of an unused call, which only makes that call poison, is moved to the parameter.
; report: not searched
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double %x) {
entry:
  %call = call double @llvm.maximum.f64(double nofpclass(zero) %x, double 0.000000e+00)
  ret double %x
}

declare double @llvm.maximum.f64(double, double)
