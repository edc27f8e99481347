; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; and insertelement sub
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide and in vector/insertelement
; defuse: hide sub in vector/insertelement
; defuse: hide constant in and
; defuse: gate slp-vectorizer
; witness: no arguments -> expected <1, 0>; got <0, 0>
; cause: Where one lane is an and or a product with 0, a lane of another operation that joins it comes out as 0 too.
; report: not searched
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model
; bug: optimizer/slp-absorbing-zero-fills-vector

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @f() {
entry:
  %and = and i8 0, 0
  %sub = sub i8 1, 0
  %insert = insertelement <2 x i8> zeroinitializer, i8 %and, i64 1
  %insert2 = insertelement <2 x i8> %insert, i8 %sub, i64 0
  ret <2 x i8> %insert2
}
