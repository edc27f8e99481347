; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 13 14 15 16 17 20 21 22
; good: 18 19
; finding: llvm-crash: Cannot select AArch64ISD::NVCAST in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select AArch64ISD::NVCAST in AArch64 Instruction Selection
; cause: With SVE for fixed-length vectors, a truncation and extension of three lanes makes an NVCAST that has no pattern.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts or crashes
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <3 x i32> @f(<3 x i64> %x) #0 {
entry:
  %trunc = trunc <3 x i64> %x to <3 x i8>
  %lshr = lshr <3 x i8> %trunc, splat (i8 1)
  %sext = sext <3 x i8> %lshr to <3 x i32>
  ret <3 x i32> %sext
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
