; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call win64cc i32 @f2(i128 0, i64 0, i8 zeroext 0, i256 0, { i64, i64 } zeroinitializer, ptr byval([17 x i8]) align 8 %p, i8 zeroext 0)
  ret void
}

define win64cc i32 @f2(i128 %x, i64 %x2, i8 zeroext %x3, i256 %x4, { i64, i64 } %x5, ptr byval([17 x i8]) align 8 %p, i8 zeroext %x6) {
entry:
  %call = musttail call win64cc i32 @f3(i128 0, i64 0, i8 zeroext 0, i256 0, { i64, i64 } zeroinitializer, ptr byval([17 x i8]) align 8 %p, i8 zeroext 0)
  ret i32 %call
}

define win64cc i32 @f3(i128 %x, i64 %x2, i8 zeroext %x3, i256 %x4, { i64, i64 } %x5, ptr byval([17 x i8]) align 8 %p, i8 zeroext %x6) {
entry:
  %load = load i8, ptr %p, align 1
  %sext = sext i8 %load to i64
  %trunc = trunc i64 %sext to i32
  ret i32 %trunc
}
