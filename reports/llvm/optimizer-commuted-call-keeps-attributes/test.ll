; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(i32 range(i32 -4, 53) %x) {
entry:
  %call = call i32 @f2(i32 0, i32 0, i32 0)
  %call2 = call i32 @f2(i32 %x, i32 0, i32 63)
  ret i32 %call2
}

define internal i32 @f2(i32 %x, i32 %x2, i32 %x3) {
entry:
  %call = call i32 @llvm.umin.i32(i32 %x3, i32 %x)
  ret i32 %call
}

declare i32 @llvm.umin.i32(i32, i32)
