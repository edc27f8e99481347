; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; finding: llvm-crash: Do not know how to soft promote this operator's result! in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to soft promote this operator's result! in X86 DAG->DAG Instruction Selection
; cause: Type legalization cannot soft-promote a compress of bfloats.
; report: not searched
; found: fuzzing
; confirmed: llc alone aborts

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x bfloat> @f(<2 x i1> %c) {
entry:
  %call = call <2 x bfloat> @llvm.experimental.vector.compress.v2bf16(<2 x bfloat> zeroinitializer, <2 x i1> %c, <2 x bfloat> zeroinitializer)
  ret <2 x bfloat> %call
}

declare <2 x bfloat> @llvm.experimental.vector.compress.v2bf16(<2 x bfloat>, <2 x i1>, <2 x bfloat>)
