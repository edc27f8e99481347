; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 20 21 22
; finding: llvm-crash: Do not know how to split this operator's operand! in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to split this operator's operand! in X86 DAG->DAG Instruction Selection
; cause: Type legalization cannot split the mask of a search for the last active lane.
; report: llvm/llvm-project#180290
; found: fuzzing
; confirmed: llc alone aborts or crashes
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %call = call i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8> zeroinitializer, <32 x i1> zeroinitializer, i8 1)
  ret i8 %call
}

declare i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8>, <32 x i1>, i8)
