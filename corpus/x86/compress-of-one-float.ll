; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Do not know how to scalarize the result of this operator! in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to scalarize the result of this operator! in X86 DAG->DAG Instruction Selection
; cause: Type legalization cannot scalarize a compress of one lane.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x float> @f(<1 x i1> %c) {
entry:
  %call = call <1 x float> @llvm.experimental.vector.compress.v1f32(<1 x float> zeroinitializer, <1 x i1> %c, <1 x float> zeroinitializer)
  ret <1 x float> %call
}

declare <1 x float> @llvm.experimental.vector.compress.v1f32(<1 x float>, <1 x i1>, <1 x float>)
