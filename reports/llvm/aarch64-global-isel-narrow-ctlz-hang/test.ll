; RUN: llc -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i6> @f() {
entry:
  %call = call <2 x i6> @llvm.ctlz.v2i6(<2 x i6> zeroinitializer, i1 true)
  ret <2 x i6> %call
}

declare <2 x i6> @llvm.ctlz.v2i6(<2 x i6>, i1)
