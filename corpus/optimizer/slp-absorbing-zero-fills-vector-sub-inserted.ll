; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; and insertelement sub
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame sub
; defuse: hide and in vector/insertelement
; defuse: hide sub in vector/insertelement
; defuse: gate slp-vectorizer
; witness: no arguments -> expected <1, 0>; got <0, 0>
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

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
