; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; finding: llvm-crash: Instruction does not dominate all uses! in instcombine ;; fmul maximum nofpclass
; pass: instcombine
; defuse: shows crash
; defuse: vague-crash Instruction does not dominate all uses!
; defuse: forget nofpclass
; defuse: hide fmul in maximum
; defuse: hide constant in fmul
; defuse: avoid fmul
; defuse: avoid maximum
; defuse: gate instcombine
; cause: A product with zero under a maximum whose result excludes NaN is simplified to a value that does not dominate its use.
; report: not searched
; found: fuzzing
; confirmed: opt alone aborts

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define nofpclass(nan) double @f(double %x) {
entry:
  %fmul = fmul double %x, 0.000000e+00
  %call = call double @llvm.maximum.f64(double %fmul, double 0xC340000000000000)
  ret double %call
}

declare double @llvm.maximum.f64(double, double)
