; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select any_extend in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select any_extend in AArch64 Instruction Selection
; cause: The inline expansion of ldexp on bfloat makes i16 nodes after types were legalized.
; report: llvm/llvm-project#190805
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define bfloat @f(i8 %x) {
entry:
  %call = call bfloat @llvm.ldexp.bf16.i8(bfloat 0xR0000, i8 %x)
  ret bfloat %call
}

declare bfloat @llvm.ldexp.bf16.i8(bfloat, i8)
