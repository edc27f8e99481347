; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add, %loop2 ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ 1, %loop2 ], [ 0, %loop ]
  %add2 = add i8 %phi2, 1
  %add3 = add nuw i8 %phi, %add2
  %cmp = icmp sle i8 %add3, 0
  br i1 %cmp, label %loop2, label %loop

exit:
  ret void
}
