; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or smax
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame and
; defuse: tame or
; defuse: hide smax in smax
; defuse: avoid smax
; defuse: gate slp-vectorizer
; witness: no arguments -> expected 1; got 0
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f() {
entry:
  %and = and i8 0, 0
  %or = or i8 1, 0
  %call = call i8 @llvm.smax.i8(i8 -1, i8 %and)
  %call2 = call i8 @llvm.smax.i8(i8 %call, i8 0)
  %call3 = call i8 @llvm.smax.i8(i8 %call2, i8 %or)
  ret i8 %call3
}

declare i8 @llvm.smax.i8(i8, i8)
