; RUN: opt -passes=loop-idiom -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i2 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %phi2 = phi i2 [ %lshr, %loop ], [ %x, %entry ]
  %lshr = lshr i2 %phi2, 1
  %cmp = icmp eq i2 %lshr, 0
  %add = add i8 %phi, -1
  br i1 %cmp, label %exit, label %loop

exit:
  ret i8 %phi
}
