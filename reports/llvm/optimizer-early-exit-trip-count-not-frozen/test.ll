; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i64 %x, ptr dereferenceable(2048) align 8 %p) {
entry:
  %and = and i64 %x, 15
  %add = add i64 %and, 1
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %bb ]
  %gep = getelementptr i64, ptr %p, i64 %phi
  %load = load i64, ptr %gep, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i64 %phi, 1
  %cmp2 = icmp ne i64 %add2, %add
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}
