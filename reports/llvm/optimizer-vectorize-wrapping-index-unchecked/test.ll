; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret i32 %load
}
