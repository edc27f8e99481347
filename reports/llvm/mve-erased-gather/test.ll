; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %a, <4 x ptr> %b, ptr %out) #0 {
entry:
  %kept = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %kept, ptr %out, align 4
  %unused = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %b, <4 x i1> splat (i1 true), <4 x i32> poison)
  br label %exit

exit:
  %dead = freeze <4 x i32> %unused
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

attributes #0 = { "target-features"="+mve" }
