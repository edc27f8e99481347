; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x float> @f() #0 {
entry:
  %call = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> zeroinitializer, <2 x i32> splat (i32 -1))
  ret <2 x float> %call
}

declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>)

attributes #0 = { "target-features"="+avx512f" }
