; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select setcc in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select setcc in X86 DAG->DAG Instruction Selection
; cause: The expansion of minimum and maximum tests for a signed zero with an integer as wide as the float, after types were legalized.
; report: llvm/llvm-project#139381
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define fp128 @f(fp128 %x) {
entry:
  %call = call fp128 @llvm.maximum.f128(fp128 %x, fp128 0xL00000000000000000000000000000000)
  ret fp128 %call
}

declare fp128 @llvm.maximum.f128(fp128, fp128)
