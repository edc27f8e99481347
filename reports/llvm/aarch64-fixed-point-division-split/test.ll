; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <16 x i16> @f(<16 x i16> %x) {
entry:
  %call = call <16 x i16> @llvm.sdiv.fix.v16i16(<16 x i16> %x, <16 x i16> splat (i16 1), i32 12)
  ret <16 x i16> %call
}

declare <16 x i16> @llvm.sdiv.fix.v16i16(<16 x i16>, <16 x i16>, i32)
