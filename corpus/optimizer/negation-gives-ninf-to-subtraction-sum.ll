; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on fsub adds poison in instcombine ;; fadd fneg; avoid drop hide instcombine
; pass: instcombine
; defuse: shows code
; defuse: hide fadd in fneg
; defuse: hide fneg in fadd
; defuse: drop fneg
; defuse: avoid fadd
; defuse: avoid fneg
; defuse: gate instcombine
; witness: %x=+Inf -> expected NaN; got poison
; bug: negation-gives-ninf-to-subtraction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double %x) {
entry:
  %fneg = fneg double %x
  %fadd = fadd double %x, %fneg
  %fneg2 = fneg ninf nsz double %fadd
  ret double %fneg2
}
