; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or store
; pass: slp-vectorizer
; defuse: shows code
; defuse: tame or
; defuse: hide and in store
; defuse: hide or in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 8 bytes of count 0 -> expected 01 00 00 00 00 00; got 00 00 00 00 00 00
; cause: A lane such as add 0, x is rewritten as the operation of its neighbours, but an identity constant on the left is kept, though that operation has another.
; report: llvm/llvm-project#180456
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %or = or i16 1, 0
  %and = and i16 0, 0
  store i16 0, ptr %p, align 2
  %gep = getelementptr i16, ptr %p, i64 1
  store i16 %or, ptr %gep, align 2
  %gep2 = getelementptr i16, ptr %p, i64 2
  store i16 0, ptr %gep2, align 2
  %gep3 = getelementptr i16, ptr %p, i64 3
  store i16 %and, ptr %gep3, align 2
  ret void
}
