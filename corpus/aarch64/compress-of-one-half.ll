; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Do not know how to scalarize the result of this operator! in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/compress-of-one-float
; defuse: shows crash
; defuse: crash Do not know how to scalarize the result of this operator! in AArch64 Instruction Selection
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x half> @f(<1 x i1> %c) {
entry:
  %call = call <1 x half> @llvm.experimental.vector.compress.v1f16(<1 x half> zeroinitializer, <1 x i1> %c, <1 x half> zeroinitializer)
  ret <1 x half> %call
}

declare <1 x half> @llvm.experimental.vector.compress.v1f16(<1 x half>, <1 x i1>, <1 x half>)
