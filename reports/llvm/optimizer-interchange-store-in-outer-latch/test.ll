; RUN: opt -passes=loop-interchange -S -cache-line-size=4 -pass-remarks-missed=loop-interchange < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

@g = global [2 x [4 x i32]] zeroinitializer, align 1
@g2 = external global [512 x [4 x i32]]

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb2 ]
  br label %loop2

loop2:
  %phi2 = phi i8 [ 0, %loop ], [ %add, %bb ]
  %gep = getelementptr [2 x [4 x i32]], ptr @g, i8 0, i8 %phi, i8 %phi2
  br label %loop3

loop3:
  %gep2 = getelementptr [512 x [4 x i32]], ptr @g2, i8 0, i16 0, i8 %phi2
  %load = load i8, ptr %gep2, align 1
  br i1 true, label %bb, label %loop3

bb:
  store i8 0, ptr %gep, align 1
  %add = add i8 %phi2, 1
  %cmp = icmp eq i8 %add, 2
  br i1 %cmp, label %bb2, label %loop2

bb2:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add2, 2
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}
