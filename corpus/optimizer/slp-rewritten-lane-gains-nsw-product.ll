; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O3>
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on mul adds poison in slp-vectorizer ;; mul store udiv
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide udiv in mul
; defuse: hide constant in udiv
; defuse: hide mul in store
; defuse: avoid udiv
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=-17286; a: 24 bytes of count 0 -> expected f4 78 7b bc 5d cd f4 78; got poison poison 7b bc 5d cd poison poison
; bug: slp-rewritten-lane-gains-nsw

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) #0 {
entry:
  %shl = shl i16 %x, 1
  %add = add i16 %x, 1
  %sdiv = sdiv i16 %x, 4
  %mul = mul i16 %sdiv, 3
  %shl2 = shl i16 %x, 1
  %gep = getelementptr i16, ptr %p, i64 8
  store i16 %shl, ptr %gep, align 2
  %gep2 = getelementptr i16, ptr %p, i64 9
  store i16 %add, ptr %gep2, align 2
  %gep3 = getelementptr i16, ptr %p, i64 10
  store i16 %mul, ptr %gep3, align 2
  %gep4 = getelementptr i16, ptr %p, i64 11
  store i16 %shl2, ptr %gep4, align 2
  ret void
}

attributes #0 = { "target-cpu"="znver4" }
