; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: a flag on phi adds poison in instcombine ;; phi store store
; pass: instcombine
; defuse: shows code
; defuse: drop phi
; defuse: hide argument in phi
; defuse: hide argument in store
; defuse: gate instcombine
; witness: %x=+Inf, %p=&a[0], %c=true; a: 16 bytes of noise 2585 -> expected 00 00 00 00 00 00 f0 7f; got poison poison poison poison poison poison poison poison
; cause: A new phi is replaced by one with the same inputs that has fast-math flags, so an infinity that was stored becomes poison.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double nofpclass(pnorm) %x, ptr %p, i1 %c) {
entry:
  br i1 %c, label %bb, label %bb2

bb:
  store double %x, ptr %p, align 8
  br label %exit

bb2:
  store double 0.000000e+00, ptr %p, align 8
  br label %exit

exit:
  %phi = phi ninf nsz double [ 0.000000e+00, %bb2 ], [ %x, %bb ]
  ret double %phi
}
