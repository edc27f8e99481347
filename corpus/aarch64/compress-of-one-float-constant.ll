; format: 1
; RUN: llc -filetype=obj -O0 -global-isel -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select Constant in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/compress-of-floats-constant
; defuse: shows crash
; defuse: crash Cannot select Constant in AArch64 Instruction Selection
; found: fuzzing

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <1 x float> @f(<1 x i1> %c) {
entry:
  %call = call <1 x float> @llvm.experimental.vector.compress.v1f32(<1 x float> zeroinitializer, <1 x i1> %c, <1 x float> zeroinitializer)
  ret <1 x float> %call
}

declare <1 x float> @llvm.experimental.vector.compress.v1f32(<1 x float>, <1 x i1>, <1 x float>)
