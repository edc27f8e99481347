; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define float @f(float %a, float %b, float %c) #0 {
  %m = call float @llvm.fma.f32(float %a, float %b, float %c)
  %r = fneg float %m
  ret float %r
}

declare float @llvm.fma.f32(float, float, float)

attributes #0 = { "target-features"="+mve.fp" }
