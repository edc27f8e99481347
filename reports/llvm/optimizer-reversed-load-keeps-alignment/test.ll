; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i64 %x, ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %xor = xor i64 %phi, -1
  %gep = getelementptr i16, ptr %p, i64 %xor
  %load = load i16, ptr %gep, align 16
  %add = add i64 %phi, 1
  %cmp = icmp uge i64 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret i16 %load
}

attributes #0 = { "target-cpu"="neoverse-v2" optsize }
