; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 18 19 20 21 22
; finding: llvm-crash: musttail call result must be returned in instcombine ;; call
; pass: instcombine
; defuse: shows crash
; defuse: vague-crash musttail call result must be returned
; defuse: drop call
; defuse: hide constant in call
; defuse: gate instcombine
; cause: The result of a musttail call of a library function is replaced by a constant, while the call stays.
; report: none found
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double %x, double %x2) {
entry:
  %call = musttail call double @pow(double 0.000000e+00, double 0.000000e+00)
  ret double %call
}

declare double @pow(double, double) #0

attributes #0 = { nounwind memory(read) }
