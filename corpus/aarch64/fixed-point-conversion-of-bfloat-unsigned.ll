; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select: intrinsic llvm.aarch64.neon.vcvtfp2fxu in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select: intrinsic llvm.aarch64.neon.vcvtfp2fxu in AArch64 Instruction Selection
; bug: fixed-point-conversion-of-bfloat

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i16> @f(<3 x bfloat> %x) #0 {
entry:
  %fmul = fmul <3 x bfloat> %x, splat (bfloat 0xR4400)
  %fptoui = fptoui <3 x bfloat> %fmul to <3 x i16>
  ret <3 x i16> %fptoui
}

attributes #0 = { "target-features"="+sve2" }
