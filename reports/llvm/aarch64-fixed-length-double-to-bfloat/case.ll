; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select AArch64ISD::FP_ROUND_MERGE_PASSTHRU in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select AArch64ISD::FP_ROUND_MERGE_PASSTHRU in AArch64 Instruction Selection
; cause: With SVE for fixed-length vectors, doubles are rounded to bfloat by a node that has no pattern.
; report: perhaps llvm/llvm-project#209411
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x bfloat> @f(<2 x double> %x) #0 {
entry:
  %fptrunc = fptrunc <2 x double> %x to <2 x bfloat>
  ret <2 x bfloat> %fptrunc
}

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
