; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global i64 0, align 16

define i64 @f() {
entry:
  %call = call i64 @f2(i64 0)
  ret i64 %call
}

define i64 @f2(i64 %x) {
entry:
  %load = load i64, ptr @g, align 8
  %cmp = icmp sle i64 %load, 0
  br i1 %cmp, label %exit2, label %exit

exit:
  ret i64 %load

exit2:
  %call = call range(i64 -8, 42) i64 @llvm.smax.i64(i64 %load, i64 0)
  ret i64 %call
}

declare i64 @llvm.smax.i64(i64, i64)
