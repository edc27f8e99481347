; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %alloca = alloca [13 x i32], align 16
  call void @f2(ptr align 4 %alloca, i64 0, float 0.000000e+00, i64 0, i64 0, i64 0)
  ret void
}

define void @f2(ptr %p, i64 %x, float %x2, i64 %x3, i64 %x4, i64 %x5) {
entry:
  store i32 0, ptr %p, align 1
  ret void
}
