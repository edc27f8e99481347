; RUN: opt -passes=loop-versioning -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  store i8 0, ptr %p, align 8
  br i1 false, label %bb, label %bb2

bb:
  store i8 0, ptr %p2, align 8
  br label %bb2

bb2:
  br i1 false, label %loop, label %exit

exit:
  ret void
}
