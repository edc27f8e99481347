; format: 1
; RUN: llc -O3 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Do not know how to widen the result of this operator! in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to widen the result of this operator! in X86 DAG->DAG Instruction Selection
; cause: Type legalization cannot widen a vector of fixed-point divisions.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <3 x i8> @f() {
entry:
  %call = call <3 x i8> @llvm.udiv.fix.v3i8(<3 x i8> zeroinitializer, <3 x i8> zeroinitializer, i32 2)
  ret <3 x i8> %call
}

declare <3 x i8> @llvm.udiv.fix.v3i8(<3 x i8>, <3 x i8>, i32)
