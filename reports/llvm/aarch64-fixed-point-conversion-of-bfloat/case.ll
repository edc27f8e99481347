; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select: intrinsic llvm.aarch64.neon.vcvtfp2fxs in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select: intrinsic llvm.aarch64.neon.vcvtfp2fxs in AArch64 Instruction Selection
; cause: A product of bfloats and a saturating conversion become a fixed-point conversion, which exists only for half.
; report: not searched
; found: fuzzing
; confirmed: llc alone cannot select it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i16> @f(<3 x bfloat> %x) #0 {
entry:
  %fmul = fmul <3 x bfloat> %x, splat (bfloat 0xR4580)
  %call = call <3 x i16> @llvm.fptosi.sat.v3i16.v3bf16(<3 x bfloat> %fmul)
  ret <3 x i16> %call
}

declare <3 x i16> @llvm.fptosi.sat.v3i16.v3bf16(<3 x bfloat>)

attributes #0 = { "target-features"="+fullfp16" }
