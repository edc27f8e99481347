; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i4 @f(i4 %x) {
entry:
  switch i4 %x, label %bb [
    i4 0, label %bb2
    i4 1, label %exit
    i4 2, label %exit2
  ]

bb:
  br label %exit2

bb2:
  br label %exit2

exit:
  ret i4 0

exit2:
  %phi = phi i4 [ 0, %entry ], [ -1, %bb ], [ 1, %bb2 ]
  ret i4 %phi
}
