; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; ashr mul
; pass: slp-vectorizer
; defuse: shows code
; defuse: tame ashr
; defuse: hide ashr in mul
; defuse: hide mul in mul
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected ff ff ff ff ff ff ff ff; got 00 00 00 00 00 00 00 00
; bug: slp-left-identity-kept

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %mul = mul i64 0, 0
  %mul2 = mul i64 0, %mul
  %ashr = ashr i64 1, 0
  %mul3 = mul i64 %ashr, -1
  store i64 %mul2, ptr %p, align 8
  %gep = getelementptr i64, ptr %p, i64 1
  store i64 %mul3, ptr %gep, align 8
  ret void
}

attributes #0 = { "target-cpu"="skylake-avx512" }
