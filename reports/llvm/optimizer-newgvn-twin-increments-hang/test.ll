; RUN: opt -passes=newgvn -S < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add3, %loop ]
  %add = add i8 %phi, 1
  %add2 = add i8 %add, 1
  %cmp = icmp ult i8 0, %add2
  %add3 = add i8 %phi, 1
  br label %loop
}
