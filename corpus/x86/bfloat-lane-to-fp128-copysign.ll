; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at SelectionDAG::Combine in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash SIGSEGV at SelectionDAG::Combine in X86 DAG->DAG Instruction Selection
; bug: bfloat-lane-to-fp128

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x fp128> @f(<1 x bfloat> %x) {
entry:
  %fpext = fpext <1 x bfloat> %x to <1 x fp128>
  %call = call <1 x fp128> @llvm.copysign.v1f128(<1 x fp128> zeroinitializer, <1 x fp128> %fpext)
  ret <1 x fp128> %call
}

declare <1 x fp128> @llvm.copysign.v1f128(<1 x fp128>, <1 x fp128>)
