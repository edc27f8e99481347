; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or store xor
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide and in xor
; defuse: hide or in xor
; defuse: hide xor in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 12 bytes of count 0 -> expected 01 00 00 00 08 09 0a 0b; got 00 00 00 00 08 09 0a 0b
; cause: Where one lane is an and or a product with 0, a lane of another operation that joins it comes out as 0 too.
; report: not searched
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model
; bug: optimizer/slp-absorbing-zero-fills-vector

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
