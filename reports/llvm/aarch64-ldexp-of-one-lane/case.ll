; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: SIGSEGV at SelectionDAG::getNode in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash SIGSEGV at SelectionDAG::getNode in AArch64 Instruction Selection
; cause: Scalarizing ldexp asks for the scalar form of an exponent vector that was widened instead.
; report: llvm/llvm-project#219695
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x bfloat> @f() {
entry:
  %call = call <1 x bfloat> @llvm.ldexp.v1bf16.v1i32(<1 x bfloat> zeroinitializer, <1 x i32> zeroinitializer)
  ret <1 x bfloat> %call
}

declare <1 x bfloat> @llvm.ldexp.v1bf16.v1i32(<1 x bfloat>, <1 x i32>)
