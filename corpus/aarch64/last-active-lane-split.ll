; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Do not know how to split this operator's operand! in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; bug: x86/last-active-lane-split
; defuse: shows crash
; defuse: crash Do not know how to split this operator's operand! in AArch64 Instruction Selection
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f() {
entry:
  %call = call i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8> zeroinitializer, <32 x i1> zeroinitializer, i8 1)
  ret i8 %call
}

declare i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8>, <32 x i1>, i8)
