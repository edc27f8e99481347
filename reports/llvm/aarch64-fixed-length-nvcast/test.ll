; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i32> @f(<3 x i64> %x) #0 {
entry:
  %trunc = trunc <3 x i64> %x to <3 x i8>
  %lshr = lshr <3 x i8> %trunc, splat (i8 1)
  %sext = sext <3 x i8> %lshr to <3 x i32>
  ret <3 x i32> %sext
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
