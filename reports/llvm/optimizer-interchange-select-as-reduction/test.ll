; RUN: opt -passes=loop-interchange -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 1, %entry ], [ %select, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %select, %loop2 ]
  %gep = getelementptr [16 x i64], ptr %p, i8 %phi3, i8 %phi
  %cmp = icmp ugt i8 1, 0
  %select = select i1 %cmp, i8 0, i8 %phi4
  %add = add i8 %phi3, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, -1
  %cmp3 = icmp sle i8 %add2, 0
  br i1 %cmp3, label %exit, label %loop

exit:
  ret i8 %phi2
}
