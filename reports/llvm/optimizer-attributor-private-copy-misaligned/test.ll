; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call preserve_mostcc i64 @f2(i64 0, ptr align 8 %p)
  ret void
}

define internal preserve_mostcc i64 @f2(i64 %x, ptr byval([11 x i32]) align 8 %p) #0 {
entry:
  %call = call preserve_mostcc i64 @optimizer_202.helper2(i64 0, ptr align 8 %p)
  ret i64 0
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64, ptr byval([11 x i32]) align 8) #1

attributes #0 = { "target-features"="+bmi,+lzcnt" }
attributes #1 = { "target-features"="+bmi,+lzcnt" nounwind noinline }
