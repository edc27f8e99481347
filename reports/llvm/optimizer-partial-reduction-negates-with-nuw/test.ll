; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i16 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i16 [ -1, %entry ], [ %sub, %loop ]
  %sext = sext i8 %x to i16
  %mul = mul i16 %sext, 1
  %sub = sub nuw i16 %phi2, %mul
  %add = add i16 %phi, 1
  %cmp = icmp ne i16 %add, 16
  br i1 %cmp, label %loop, label %exit

exit:
  ret i16 %sub
}

attributes #0 = { "target-cpu"="neoverse-v2" }
