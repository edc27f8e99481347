; RUN: opt -passes=newgvn -S < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %bb ]
  br i1 false, label %bb3, label %bb

bb:
  %phi2 = phi i8 [ %phi4, %bb4 ], [ 0, %bb3 ], [ %phi, %loop ]
  br i1 %c, label %loop, label %bb2

bb2:
  br i1 false, label %bb4, label %bb3

bb3:
  %phi3 = phi i8 [ %phi2, %bb2 ], [ 0, %loop ]
  br i1 false, label %bb, label %bb4

bb4:
  %phi4 = phi i8 [ %phi3, %bb3 ], [ 0, %bb2 ]
  br label %bb
}
