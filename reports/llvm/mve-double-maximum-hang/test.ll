; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %q) #0 {
  %x = load <2 x double>, ptr %p, align 8
  %y = load <2 x double>, ptr %q, align 8
  %larger = call <2 x double> @llvm.maximum.v2f64(<2 x double> %x, <2 x double> %y)
  store <2 x double> %larger, ptr %p, align 8
  ret void
}

declare <2 x double> @llvm.maximum.v2f64(<2 x double>, <2 x double>)

attributes #0 = { "target-features"="+mve.fp" }
