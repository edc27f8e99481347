; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in arm-mve-gather-scatter-lowering ;; wide-offsets
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-wide-offsets
; defuse: gate required
; witness: %p=&a[0], %offsets=&b[0]; a: 1536 bytes of count 0, a[320..]=65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83; b: 128 bytes of count 64, b[0..]=40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f -> expected <101, 103, 105, 107, 109, 111, 113, 115, 117, 119, 121, 123, ...>; got <64, 66, 68, 70, 72, 74, 76, 78, 80, 82, 84, 86, ...>
; cause: Zero-extended offsets truncated to a lane. Offsets of 16 bits are cut to the 8 that a lane of this gather holds.
; report: none found
; found: fuzzing
; confirmed: opt's output read: offsets up to 511 are truncated to i8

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
