; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %x, i64 %x2) {
entry:
  %lshr = lshr i64 %x, 16
  %shl = shl i64 %lshr, 1
  %lshr2 = lshr i64 %x2, 16
  %shl2 = shl i64 %lshr2, 1
  %sub = sub i64 0, %shl
  %gep = getelementptr i8, ptr %p, i64 %sub
  %gep2 = getelementptr i8, ptr %gep, i64 %shl2
  store i64 %shl2, ptr %gep2, align 1
  ret void
}
