; RUN: opt -passes=loop-unroll -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %loop ]
  %and = and i8 0, 0
  %mul = mul i8 0, 0
  %cmp = icmp ule i8 0, 0
  %sub = sub i8 %phi2, %x
  %add = add i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 32
  br i1 %cmp2, label %loop, label %exit

exit:
  store i8 %sub, ptr %p, align 4
  ret void
}

attributes #0 = { "target-cpu"="apple-m1" }
