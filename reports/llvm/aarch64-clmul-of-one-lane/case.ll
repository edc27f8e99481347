; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV in AArch64 Instruction Selection ;; clmul
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: vague-crash SIGSEGV in AArch64 Instruction Selection
; defuse: avoid single/vector/clmul
; defuse: gate required
; cause: Instruction selection crashes on a carry-less product of <1 x i64>.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i64> @f(<1 x i64> %x) {
entry:
  %call = call <1 x i64> @llvm.clmul.v1i64(<1 x i64> splat (i64 -1), <1 x i64> %x)
  ret <1 x i64> %call
}

declare <1 x i64> @llvm.clmul.v1i64(<1 x i64>, <1 x i64>)
