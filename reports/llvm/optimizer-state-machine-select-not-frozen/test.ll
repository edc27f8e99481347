; RUN: opt -passes=dfa-jump-threading -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %phi2, %bb2 ]
  switch i8 %phi, label %exit [
    i8 0, label %bb
  ]

exit:
  ret void

bb:
  %select = select i1 %c, i8 0, i8 0
  br label %bb2

bb2:
  %phi2 = phi i8 [ %select, %bb ]
  br i1 true, label %exit2, label %loop

exit2:
  ret void
}
