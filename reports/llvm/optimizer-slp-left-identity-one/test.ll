; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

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
