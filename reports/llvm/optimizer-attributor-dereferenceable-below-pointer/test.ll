; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr [3 x i64], ptr %p, i64 -1
  %load = load i64, ptr %gep, align 1
  %call = call ptr @llvm.ptrmask.p0.i64(ptr %gep, i64 -32)
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
