; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i128> @f(<2 x i1> %c) #0 {
entry:
  %call = call <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128> zeroinitializer, <2 x i1> %c, <2 x i128> zeroinitializer)
  ret <2 x i128> %call
}

declare <2 x i128> @llvm.experimental.vector.compress.v2i128(<2 x i128>, <2 x i1>, <2 x i128>)

attributes #0 = { "target-features"="+fma" }
