; format: 1
; RUN: llc -filetype=obj -O3 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Cannot select Constant in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select Constant in X86 DAG->DAG Instruction Selection
; cause: A compress of two floats with a zero pass-through leaves an integer constant node of type f32.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x float> @f(<2 x i1> %c) {
entry:
  %call = call <2 x float> @llvm.experimental.vector.compress.v2f32(<2 x float> zeroinitializer, <2 x i1> %c, <2 x float> zeroinitializer)
  ret <2 x float> %call
}

declare <2 x float> @llvm.experimental.vector.compress.v2f32(<2 x float>, <2 x i1>, <2 x float>)
