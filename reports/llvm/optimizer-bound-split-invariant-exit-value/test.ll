; RUN: opt -passes=loop-bound-split -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ -1, %entry ], [ %add, %bb3 ]
  %cmp = icmp slt i8 %phi, 0
  br i1 %cmp, label %bb, label %bb2

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  %phi2 = phi i8 [ %x, %bb3 ]
  ret void
}
