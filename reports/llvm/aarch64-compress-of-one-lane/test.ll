; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i8> @f() {
entry:
  %call = call <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8> splat (i8 1), <1 x i1> splat (i1 true), <1 x i8> zeroinitializer)
  ret <1 x i8> %call
}

declare <1 x i8> @llvm.experimental.vector.compress.v1i8(<1 x i8>, <1 x i1>, <1 x i8>)
