; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i1 %c) {
entry:
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 4
  br i1 %c, label %exit2, label %exit

exit:
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %p, i64 4, i1 false)
  ret void

exit2:
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
