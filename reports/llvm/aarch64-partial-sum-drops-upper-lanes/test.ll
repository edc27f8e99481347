; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(<16 x i8> %x) #0 {
entry:
  %sext = sext <16 x i8> %x to <16 x i64>
  %call = call <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64> zeroinitializer, <16 x i64> %sext)
  %call2 = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %call)
  ret i64 %call2
}

declare <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v16i64(<2 x i64>, <16 x i64>)

declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>)

attributes #0 = { "target-features"="+sve,+dotprod" }
