; RUN: opt -S -passes=constraint-elimination -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %shl = shl nuw i64 1, 63
  %add = add nuw i64 %shl, 1
  %cmp = icmp ule i64 %add, 0
  br i1 %cmp, label %bb, label %exit2

bb:
  %shl2 = shl i64 0, -1
  %cmp2 = icmp ult i64 %shl2, 0
  br i1 %cmp2, label %exit2, label %exit

exit:
  ret void

exit2:
  ret void
}
