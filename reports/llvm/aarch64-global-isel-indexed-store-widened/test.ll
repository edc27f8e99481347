; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %p, i32 %x) {
entry:
  %trunc = trunc i32 %x to i8
  %gep = getelementptr i8, ptr %p, i64 10
  store i8 %trunc, ptr %gep, align 2
  %lshr = lshr i32 %x, 8
  %trunc2 = trunc i32 %lshr to i8
  %gep2 = getelementptr i8, ptr %p, i64 9
  store i8 %trunc2, ptr %gep2, align 1
  %ashr = ashr i32 %x, 16
  %trunc3 = trunc i32 %ashr to i8
  %gep3 = getelementptr i8, ptr %p, i64 8
  store i8 %trunc3, ptr %gep3, align 8
  ret ptr %gep3
}
