; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or store xor
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in xor
; defuse: hide or in xor
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 12 bytes of count 0 -> expected 01 00 00 00 08 09 0a 0b; got 00 00 00 00 08 09 0a 0b
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %and = and i32 0, 0
  %xor = xor i32 0, %and
  %or = or i32 1, 0
  %xor2 = xor i32 %or, 0
  store i32 %xor, ptr %p, align 4
  %gep = getelementptr i32, ptr %p, i64 1
  store i32 %xor2, ptr %gep, align 4
  ret void
}
