; RUN: opt -passes=loop-interchange -S -cache-line-size=64 < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

define void @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  br label %loop2

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 0, %loop ]
  %gep = getelementptr [100 x [100 x i64]], ptr %p, i8 0, i8 %phi2, i8 %phi
  %add = add i8 %phi, 1
  %add2 = add i8 %phi2, 1
  %cmp = icmp ugt i8 %phi2, 0
  br i1 %cmp, label %bb, label %loop2

bb:
  %cmp2 = icmp eq i8 %phi, 1
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}
