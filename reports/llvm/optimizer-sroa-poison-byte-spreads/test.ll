; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  %alloca = alloca [8 x i8], align 4
  store double 0.000000e+00, ptr %alloca, align 4
  store i8 %x, ptr %alloca, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %alloca, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
