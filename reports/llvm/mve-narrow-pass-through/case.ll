; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Invalid operands for select instruction! in arm-mve-gather-scatter-lowering ;; narrow-pass-through
; pass: arm-mve-gather-scatter-lowering
; defuse: shows crash
; defuse: vague-crash Invalid operands for select instruction!
; defuse: rule mve hazard-narrow-pass-through
; defuse: gate required
; cause: Pass-through not extended with the gather. The gather absorbs the extension, and the select gets one wide and one narrow operand.
; report: none found
; found: fuzzing
; confirmed: opt alone fails on it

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
