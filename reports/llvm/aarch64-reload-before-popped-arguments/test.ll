; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call tailcc i32 @f2(i16 0, ptr %p, i32 0, i32 0, i32 0, i32 0, ptr %p, i32 0, ptr %p)
  store i64 0, ptr %p, align 8
  ret void
}

define tailcc i32 @f2(i16 %x, ptr %p, i32 %x2, i32 %x3, i32 %x4, i32 %x5, ptr %p2, i32 %x6, ptr %p3) #0 {
entry:
  ret i32 0
}

attributes #0 = { "target-features"="+sve" }
