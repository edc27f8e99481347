; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define <16 x i8> @f(ptr %p, ptr %offsets) {
  %x = load <16 x i16>, ptr %offsets, align 2
  %small = and <16 x i16> %x, splat (i16 511)
  %o = zext <16 x i16> %small to <16 x i32>
  %a = getelementptr i8, ptr %p, <16 x i32> %o
  %g = call <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr> align 1 %a, <16 x i1> splat (i1 true), <16 x i8> poison)
  ret <16 x i8> %g
}

declare <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr>, <16 x i1>, <16 x i8>)
