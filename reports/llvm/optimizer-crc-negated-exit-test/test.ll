; RUN: opt -passes=loop-idiom -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %cmp = icmp slt i8 %phi2, 0
  %shl = shl i8 %phi2, 1
  %xor = xor i8 %shl, 0
  %select = select i1 %cmp, i8 %xor, i8 %shl
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %add, 8
  %xor2 = xor i1 %cmp2, true
  br i1 %xor2, label %exit, label %loop

exit:
  ret i8 %select
}
