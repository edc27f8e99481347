; RUN: opt -passes=loop-vectorize -S -force-vector-width=4 -force-vector-interleave=1 < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %add = add i8 %phi, 1
  %gep = getelementptr i16, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 2
  store i32 0, ptr %gep, align 1
  store i8 %load, ptr %gep
  %cmp = icmp eq i8 %add, 31
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}
