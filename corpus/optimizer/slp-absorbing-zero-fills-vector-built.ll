; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; add icmp mul select
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame add
; defuse: hide mul in select
; defuse: hide add in select
; defuse: gate slp-vectorizer
; witness: no arguments -> expected <0, 1>; got <0, 0>
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i8> @f() {
entry:
  %cmp = icmp sle i8 1, 0
  %add = add i8 1, 0
  %select = select i1 %cmp, i8 0, i8 %add
  %cmp2 = icmp sle i8 0, 0
  %mul = mul i8 0, 0
  %select2 = select i1 %cmp2, i8 0, i8 %mul
  %insert = insertelement <2 x i8> zeroinitializer, i8 %select, i8 1
  %insert2 = insertelement <2 x i8> %insert, i8 %select2, i8 0
  %insert3 = insertelement <2 x i8> %insert2, i8 0, i8 0
  ret <2 x i8> %insert3
}
