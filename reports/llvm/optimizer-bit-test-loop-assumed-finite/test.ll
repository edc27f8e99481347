; RUN: opt -passes=loop-idiom -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi, 1
  %and = and i8 %phi, 1
  %cmp = icmp ne i8 %and, 0
  call void @unknown.effect()
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

declare void @unknown.effect()
