; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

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
