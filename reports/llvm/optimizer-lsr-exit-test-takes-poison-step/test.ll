; RUN: opt -passes=loop-reduce -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %loop2 ]
  %cmp = icmp ne i8 1, %phi
  br i1 %cmp, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ %add, %loop2 ], [ 0, %loop ]
  %cmp2 = icmp sge i8 %phi2, 0
  %add = add i8 %phi2, %x
  br i1 %cmp2, label %loop, label %loop2

exit:
  ret void
}
