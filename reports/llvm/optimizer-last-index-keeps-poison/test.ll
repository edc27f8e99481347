; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %or = or disjoint i8 %phi, 1
  %gep = getelementptr i32, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 4
  %cmp = icmp sle i8 %load, 0
  %select = select i1 %cmp, i8 %or, i8 %phi2
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, -1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %select
}

attributes #0 = { "target-features"="+avx512f" }
