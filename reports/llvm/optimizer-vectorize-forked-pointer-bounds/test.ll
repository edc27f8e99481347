; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=1 -S < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

define void @f(ptr %p, ptr %p2, i1 %c, i64 %x) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %loop ]
  %select = select i1 %c, i64 1, i64 -1125899906842624
  %add = add i64 %phi, %select
  %gep = getelementptr i8, ptr %p, i64 %add
  %load = load i8, ptr %gep
  %gep2 = getelementptr i8, ptr %p2, i64 0
  store i8 %load, ptr %gep2
  %add2 = add i64 %phi, 1
  %cmp = icmp ne i64 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
