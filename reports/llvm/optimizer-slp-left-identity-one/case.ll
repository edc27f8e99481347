; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in slp-vectorizer ;; mul shl store
; pass: slp-vectorizer
; defuse: shows code
; defuse: tame mul
; defuse: hide mul in store
; defuse: hide shl in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=2; a: 4 bytes of noise 3244 -> expected 02 00; got 00 00
; cause: A lane such as mul 1, x is rewritten as the shl of its neighbours with the constant still on the left, so x << 0 becomes 0 << x.
; report: llvm/llvm-project#185186
; found: fuzzing
; confirmed: the output is a shl of zeroinitializer by the vector that holds x

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) #0 {
entry:
  %shl = shl i16 0, 0
  %mul = mul i16 1, %x
  store i16 %shl, ptr %p, align 2
  %gep = getelementptr i16, ptr %p, i64 1
  store i16 %mul, ptr %gep, align 2
  ret void
}

attributes #0 = { "target-cpu"="skylake-avx512" }
