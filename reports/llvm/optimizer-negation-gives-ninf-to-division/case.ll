; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: a flag on fneg adds poison in instcombine ;; fdiv fneg
; pass: instcombine
; defuse: shows code
; defuse: hide fdiv in fneg
; defuse: drop fneg
; defuse: avoid fdiv
; defuse: avoid fneg
; defuse: gate instcombine
; witness: %x=-Inf -> expected NaN; got poison
; cause: A negation that moves into a division gives it ninf, so infinity over infinity is poison where it was a NaN.
; report: none found
; found: fuzzing
; confirmed: LLVM's output has fdiv ninf of the infinite argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %fdiv = fdiv float %x, %x
  %fneg = fneg ninf float %fdiv
  ret float %fneg
}
