; RUN: opt -passes=lower-matrix-intrinsics -S -pass-remarks=lower-matrix-intrinsics -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> zeroinitializer, i32 2, i32 2)
  store <4 x float> %call, ptr %p
  store <4 x float> %call, ptr %p
  ret void
}

declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32, i32)
