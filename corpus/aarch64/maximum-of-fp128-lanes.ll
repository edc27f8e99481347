; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select setcc in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/maximum-of-fp128
; defuse: shows crash
; defuse: crash Cannot select setcc in AArch64 Instruction Selection
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define fp128 @f(<2 x fp128> %x) {
entry:
  %call = call fp128 @llvm.vector.reduce.fmaximum.v2f128(<2 x fp128> %x)
  ret fp128 %call
}

declare fp128 @llvm.vector.reduce.fmaximum.v2f128(<2 x fp128>)
