; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O1 < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Do not know how to scalarize this operator's operand! in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/compress-of-one-float
; defuse: shows crash
; defuse: crash Do not know how to scalarize this operator's operand! in AArch64 Instruction Selection
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x double> @f(<1 x i1> %c) {
entry:
  %call = call <1 x double> @llvm.experimental.vector.compress.v1f64(<1 x double> zeroinitializer, <1 x i1> %c, <1 x double> zeroinitializer)
  ret <1 x double> %call
}

declare <1 x double> @llvm.experimental.vector.compress.v1f64(<1 x double>, <1 x i1>, <1 x double>)
