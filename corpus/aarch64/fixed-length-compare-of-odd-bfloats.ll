; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select extract_subvector in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select extract_subvector in AArch64 Instruction Selection
; cause: With SVE for fixed-length vectors, a comparison of five bfloats leaves an extract_subvector that has no pattern.
; report: none found
; found: fuzzing
; confirmed: llc alone cannot select it
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<5 x bfloat> %x, ptr %p) #0 {
entry:
  %cmp = fcmp oeq <5 x bfloat> %x, zeroinitializer
  %zext = zext <5 x i1> %cmp to <5 x i8>
  store <5 x i8> %zext, ptr %p, align 4
  ret void
}

attributes #0 = { vscale_range(2,2) "target-features"="+sve2" }
