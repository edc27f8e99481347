; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select bf16_to_fp in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select bf16_to_fp in AArch64 Instruction Selection
; cause: An extension of bfloat to fp128 becomes a bf16_to_fp node that nothing expands.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x) {
entry:
  %fpext = fpext bfloat %x to fp128
  %bitcast = bitcast fp128 %fpext to i128
  %bitcast2 = bitcast i128 %bitcast to fp128
  store fp128 %bitcast2, ptr %p, align 16
  ret void
}
