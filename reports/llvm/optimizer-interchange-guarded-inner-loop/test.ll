; RUN: opt -passes=loop-interchange -S -cache-line-size=64 -pass-remarks-missed=loop-interchange < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

define void @f(i8 %x, ptr %p) {
entry:
  br label %loop

bb:
  %cmp = icmp slt i8 %add, %x
  br i1 %cmp, label %loop, label %exit

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %bb

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 1, %loop ]
  %add2 = add nuw i8 %phi2, 1
  %gep = getelementptr [100 x [100 x i32]], ptr %p, i64 0, i8 %add2, i8 %add
  %cmp2 = icmp eq i8 %phi2, 0
  br i1 %cmp2, label %bb, label %loop2

exit:
  ret void
}
