; RUN: opt -passes=loop-bound-split -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb3 ]
  %sub = sub i8 %phi, 0
  %cmp = icmp sle i8 %phi, 0
  br i1 %cmp, label %bb2, label %bb

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %sub, 1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}
