; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: a flag on fmul adds poison in instcombine ;; fmul fpext fptrunc
; pass: instcombine
; defuse: shows code
; defuse: hide fmul in fptrunc
; defuse: hide fpext in fmul
; defuse: drop fmul
; defuse: avoid fmul
; defuse: avoid fpext
; defuse: gate instcombine
; witness: %x=-3.4028235e+38 -> expected -Inf; got poison
; cause: An operation between fpext and fptrunc is done in the narrow type and keeps ninf, although it can overflow there.
; report: llvm/llvm-project#202489
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %fpext = fpext float %x to double
  %fmul = fmul ninf double 2.000000e+00, %fpext
  %fptrunc = fptrunc double %fmul to float
  ret float %fptrunc
}
