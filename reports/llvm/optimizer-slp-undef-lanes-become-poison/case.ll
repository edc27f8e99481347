; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: a value with undef is less defined in slp-vectorizer ;; fcmp insertelement
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide fcmp in vector/insertelement
; defuse: hide constant in vector/insertelement
; defuse: avoid fcmp
; defuse: gate slp-vectorizer
; witness: %x=-40.49749 -> expected <0, 0x0 with any bits in 0x1, 0x0 with any bits in 0x1>; got <0, poison, poison>
; cause: Lanes of a built vector that were undef become poison, which shows once they are extended.
; report: perhaps llvm/llvm-project#58391
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <3 x i8> @f(float %x) {
entry:
  %cmp = fcmp olt float 0.000000e+00, 0.000000e+00
  %cmp2 = fcmp olt float 0.000000e+00, %x
  %insert = insertelement <3 x i1> undef, i1 %cmp, i64 0
  %zext = zext <3 x i1> %insert to <3 x i8>
  ret <3 x i8> %zext
}
