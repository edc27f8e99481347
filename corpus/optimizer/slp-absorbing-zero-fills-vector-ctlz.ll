; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; and ctlz or store
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in ctlz
; defuse: hide or in ctlz
; defuse: avoid ctlz
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 0f 00 10 00 10 00 10 00; got 10 00 10 00 10 00 10 00
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %or = or i16 1, 0
  %call = call i16 @llvm.ctlz.i16(i16 %or, i1 false)
  %and = and i16 0, 0
  %call2 = call i16 @llvm.ctlz.i16(i16 %and, i1 false)
  %call3 = call i16 @llvm.ctlz.i16(i16 0, i1 false)
  %call4 = call i16 @llvm.ctlz.i16(i16 0, i1 false)
  %gep = getelementptr i16, ptr %p, i64 7
  store i16 %call, ptr %gep, align 2
  %gep2 = getelementptr i16, ptr %p, i64 8
  store i16 %call2, ptr %gep2, align 2
  %gep3 = getelementptr i16, ptr %p, i64 9
  store i16 %call3, ptr %gep3, align 2
  %gep4 = getelementptr i16, ptr %p, i64 10
  store i16 %call4, ptr %gep4, align 2
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)
