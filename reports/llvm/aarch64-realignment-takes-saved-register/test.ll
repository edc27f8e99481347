; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call preserve_mostcc float @f2(ptr %p, i60 0, <2 x i32> zeroinitializer, i64 0, i32 0, i64 0)
  store float 0.000000e+00, ptr %p, align 4
  ret void
}

define preserve_mostcc float @f2(ptr %p, i60 %x, <2 x i32> %x2, i64 %x3, i32 %x4, i64 %x5) {
entry:
  %alloca = alloca [200 x i8], i32 0, align 32
  ret float 0.000000e+00
}
