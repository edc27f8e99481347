; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; add getelementptr mul store
; pass: slp-vectorizer
; bug: optimizer/slp-left-identity-kept
; defuse: shows code
; defuse: tame add
; defuse: hide mul in store
; defuse: hide add in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=28929; a: 128 bytes of count 0 -> expected 01 71 04 05 06 07 08 09; got 00 00 04 05 06 07 08 09
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) {
entry:
  %mul = mul i16 0, 0
  %add = add i16 0, %x
  store i16 %mul, ptr %p, align 2
  %gep = getelementptr i16, ptr %p, i64 1
  store i16 %add, ptr %gep, align 2
  ret void
}
