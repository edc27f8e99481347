; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %gep = getelementptr i8, ptr %p, i64 %phi
  %load = load i8, ptr %gep
  %add = add i64 %phi, 4294967297
  %add2 = add i8 %phi2, 1
  %cmp = icmp ne i8 %add2, 2
  br i1 %cmp, label %loop, label %exit, !llvm.loop !0

exit:
  ret i8 %load
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 2}
!2 = !{!"llvm.loop.vectorize.enable", i1 true}
