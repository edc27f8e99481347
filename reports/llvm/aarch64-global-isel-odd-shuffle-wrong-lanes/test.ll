; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <5 x i32> %x) {
entry:
  %lshr = lshr <5 x i32> %x, splat (i32 1)
  %trunc = trunc <5 x i32> %lshr to <5 x i16>
  %shuffle = shufflevector <5 x i16> %trunc, <5 x i16> zeroinitializer, <10 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9>
  %shuffle2 = shufflevector <10 x i16> %shuffle, <10 x i16> zeroinitializer, <10 x i32> <i32 14, i32 7, i32 8, i32 19, i32 2, i32 7, i32 2, i32 2, i32 15, i32 13>
  store <10 x i16> %shuffle2, ptr %p, align 2
  ret void
}
