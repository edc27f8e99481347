; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; and ashr store
; pass: slp-vectorizer
; bug: slp-left-identity-one
; defuse: shows code
; defuse: tame and
; defuse: hide and in store
; defuse: hide ashr in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=1; a: 12 bytes of noise 2657 -> expected 01 00 00 00 00 00 00 00; got 00 00 00 00 00 00 00 00

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i32 %x) #0 {
entry:
  %ashr = ashr i32 0, 0
  %and = and i32 -1, %x
  %gep = getelementptr i32, ptr %p, i64 1
  store i32 %ashr, ptr %gep, align 4
  store i32 %and, ptr %p, align 4
  ret void
}

attributes #0 = { "target-cpu"="skylake-avx512" }
