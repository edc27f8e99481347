; RUN: llc -O3 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <15 x i1> @f() {
entry:
  %bitcast = bitcast i15 1 to <15 x i1>
  %call = call <15 x i1> @llvm.vector.reverse.v15i1(<15 x i1> %bitcast)
  ret <15 x i1> %call
}

declare <15 x i1> @llvm.vector.reverse.v15i1(<15 x i1>)
