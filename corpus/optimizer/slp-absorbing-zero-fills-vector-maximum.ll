; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or select
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in select
; defuse: hide or in select
; defuse: gate slp-vectorizer
; witness: %x=96 -> expected 96; got 1
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(i8 %x) {
entry:
  %and = and i8 0, 0
  %or = or i8 0, %x
  %cmp = icmp sge i8 0, %and
  %select = select i1 %cmp, i8 0, i8 %and
  %cmp2 = icmp sge i8 %select, %or
  %select2 = select i1 %cmp2, i8 %select, i8 %or
  %cmp3 = icmp sge i8 %select2, 1
  %select3 = select i1 %cmp3, i8 %select2, i8 1
  ret i8 %select3
}
