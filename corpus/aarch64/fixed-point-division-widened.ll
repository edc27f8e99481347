; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Do not know how to widen the result of this operator! in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/fixed-point-division-widened
; defuse: shows crash
; defuse: crash Do not know how to widen the result of this operator! in AArch64 Instruction Selection
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i32> @f() {
entry:
  %call = call <3 x i32> @llvm.udiv.fix.sat.v3i32(<3 x i32> zeroinitializer, <3 x i32> zeroinitializer, i32 31)
  ret <3 x i32> %call
}

declare <3 x i32> @llvm.udiv.fix.sat.v3i32(<3 x i32>, <3 x i32>, i32)
