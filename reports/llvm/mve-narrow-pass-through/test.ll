; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define <4 x i32> @f(ptr %p, <4 x i32> %x) {
  %m = icmp sgt <4 x i32> %x, zeroinitializer
  %a = getelementptr i8, ptr %p, <4 x i32> <i32 0, i32 5, i32 2, i32 9>
  %g = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 1 %a, <4 x i1> %m, <4 x i8> splat (i8 -7))
  %w = sext <4 x i8> %g to <4 x i32>
  ret <4 x i32> %w
}

declare <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr>, <4 x i1>, <4 x i8>)
