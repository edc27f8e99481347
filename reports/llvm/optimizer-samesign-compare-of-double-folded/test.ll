; RUN: opt -passes='default<O3>' -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { i8, i1 } @f(i8 %x, { i8, i1 } %x2) {
entry:
  %cmp = icmp ne i8 %x, 0
  br i1 %cmp, label %bb, label %exit2

bb:
  %add = add i8 %x, 0
  %add2 = add nsw i8 %add, %add
  %cmp2 = icmp samesign sle i8 %add2, %x
  br i1 %cmp2, label %exit2, label %exit

exit:
  ret { i8, i1 } %x2

exit2:
  ret { i8, i1 } zeroinitializer
}
