; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x bfloat> @f(<2 x double> %x) #0 {
entry:
  %fptrunc = fptrunc <2 x double> %x to <2 x bfloat>
  ret <2 x bfloat> %fptrunc
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
