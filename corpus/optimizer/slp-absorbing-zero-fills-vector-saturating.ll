; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or store uadd.sat
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in uadd.sat
; defuse: hide or in uadd.sat
; defuse: avoid uadd.sat
; defuse: gate slp-vectorizer
; witness: %p=&a[1]; a: 4 bytes of count -1 -> expected 01; got 00
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %and = and i8 0, 0
  %call = call i8 @llvm.uadd.sat.i8(i8 1, i8 %and)
  %or = or i8 1, 0
  %call2 = call i8 @llvm.uadd.sat.i8(i8 0, i8 %or)
  %call3 = call i8 @llvm.uadd.sat.i8(i8 0, i8 0)
  %call4 = call i8 @llvm.uadd.sat.i8(i8 0, i8 0)
  %gep = getelementptr i8, ptr %p, i64 1
  store i8 %call, ptr %gep, align 1
  %gep2 = getelementptr i8, ptr %p, i64 2
  store i8 %call2, ptr %gep2, align 1
  %gep3 = getelementptr i8, ptr %p, i64 -1
  store i8 %call3, ptr %gep3, align 1
  store i8 %call4, ptr %p, align 1
  ret void
}

declare i8 @llvm.uadd.sat.i8(i8, i8)
