; RUN: opt -passes=attributor-cgscc -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %p) {
entry:
  %load = load i8, ptr %p
  %cmp = icmp eq i8 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %gep = getelementptr i8, ptr %p, i64 1
  %call = call ptr @f(ptr %gep)
  br label %exit

exit:
  %phi = phi ptr [ %p, %entry ], [ %call, %bb ]
  ret ptr %phi
}
