; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or zext
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in zext
; defuse: hide or in zext
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 28 bytes of count 0 -> expected 01 00 00 00 18 19 1a 1b; got 00 00 00 00 18 19 1a 1b
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %and = and i8 0, 0
  %sext = sext i8 %and to i32
  %or = or i8 1, 0
  %sext2 = sext i8 %or to i32
  %gep = getelementptr i32, ptr %p, i64 4
  store i32 %sext, ptr %gep, align 4
  %gep2 = getelementptr i32, ptr %p, i64 5
  store i32 %sext2, ptr %gep2, align 4
  ret void
}
