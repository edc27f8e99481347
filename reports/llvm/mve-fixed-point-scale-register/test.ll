; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x float> @f(<4 x i32> %x, ptr %p) #0 {
  %real = uitofp <4 x i32> %x to <4 x float>
  %scaled = fmul <4 x float> %real, splat (float 2.500000e-01)
  store i32 2, ptr %p, align 4
  ret <4 x float> %scaled
}

attributes #0 = { "target-features"="+mve.fp" }
