; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p) #0 {
  %x = load <4 x float>, ptr %p, align 4
  %whole = call <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float> %x)
  store <4 x i32> %whole, ptr %p, align 4
  ret void
}

declare <4 x i32> @llvm.fptosi.sat.v4i32.v4f32(<4 x float>)

attributes #0 = { "target-features"="+mve" }
