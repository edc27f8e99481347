; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(<4 x float> %x) #0 {
  %test = fcmp uge <4 x float> %x, zeroinitializer
  %lanes = sext <4 x i1> %test to <4 x i32>
  ret <4 x i32> %lanes
}

attributes #0 = { "target-features"="+mve.fp" }
