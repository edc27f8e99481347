; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: memory access out of bounds in arm-mve-gather-scatter-lowering ;; merged-offsets
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-merged-offsets
; defuse: gate required
; witness: %p=&a[0]; a: 36 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 -> expected it returns; got memory access out of bounds
; cause: Merged offsets wrap or lose their sign. The index i8 -1 is merged as 255.
; report: none found
; found: fuzzing
; confirmed: opt's output read: the merged offsets start at 1024 instead of 0

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define <4 x i32> @f(ptr %p) {
  %q = getelementptr i32, ptr %p, <4 x i32> <i32 1, i32 5, i32 2, i32 9>
  %a = getelementptr i32, <4 x ptr> %q, i8 -1
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  ret <4 x i32> %g
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
