; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i64 @f() {
entry:
  %call = call i64 @f2(<4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> splat (i8 1))
  ret i64 %call
}

define i64 @f2(<4 x i8> %x, <4 x i8> %x2, <4 x i8> %x3, <4 x i8> %x4, <4 x i8> %x5, <4 x i8> %x6, <4 x i8> %x7, <4 x i8> %x8, <4 x i8> %x9, <4 x i8> %x10, <4 x i8> %x11, <4 x i8> %x12, <4 x i8> %x13, <4 x i8> %x14, <4 x i8> %x15, <4 x i8> %x16) {
entry:
  %call = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %x16)
  %sext = sext i8 %call to i64
  ret i64 %sext
}

declare i8 @llvm.vector.reduce.add.v4i8(<4 x i8>)
