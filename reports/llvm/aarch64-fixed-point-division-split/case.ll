; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Cannot select sdivfix in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select sdivfix in AArch64 Instruction Selection
; cause: A fixed-point division of sixteen lanes is split into two that are taken for legal, and have no pattern.
; report: not searched
; found: fuzzing
; confirmed: llc alone cannot select it

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <16 x i16> @f(<16 x i16> %x) {
entry:
  %call = call <16 x i16> @llvm.sdiv.fix.v16i16(<16 x i16> %x, <16 x i16> splat (i16 1), i32 12)
  ret <16 x i16> %call
}

declare <16 x i16> @llvm.sdiv.fix.v16i16(<16 x i16>, <16 x i16>, i32)
