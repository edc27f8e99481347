; RUN: opt -passes=loop-unroll-and-jam -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %bb ]
  %phi2 = phi ptr [ %p, %entry ], [ %p2, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %gep = getelementptr i8, ptr %phi2, i8 %phi3
  store i8 %phi3, ptr %gep
  %add = add i8 %phi3, 1
  %cmp = icmp ne i8 %add, 0
  br i1 %cmp, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add2, 2
  br i1 %cmp2, label %loop, label %exit, !llvm.loop !0

exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
