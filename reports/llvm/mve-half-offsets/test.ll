; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) #0 {
  %a = getelementptr half, ptr %p, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21>
  %g = call <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr> align 2 %a, <8 x i1> splat (i1 true), <8 x half> poison)
  store <8 x half> %g, ptr %out, align 2
  ret void
}

declare <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr>, <8 x i1>, <8 x half>)

attributes #0 = { "target-features"="+mve.fp" }
