; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or smax
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide smax in smax
; defuse: hide and in smax
; defuse: hide or in smax
; defuse: avoid smax
; defuse: gate slp-vectorizer
; witness: no arguments -> expected 1; got 0
; cause: Where one lane is an and or a product with 0, a lane of another operation that joins it comes out as 0 too.
; report: not searched
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model
; bug: optimizer/slp-absorbing-zero-fills-vector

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
