; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 20 21 22
; finding: llvm-crash: Do not know how to scalarize this operator's operand! in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to scalarize this operator's operand! in X86 DAG->DAG Instruction Selection
; cause: Type legalization cannot scalarize the mask of a search for the last active lane.
; report: llvm/llvm-project#180290
; found: fuzzing
; confirmed: llc alone aborts or crashes
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f() {
entry:
  %call = call i64 @llvm.experimental.vector.extract.last.active.v1i64(<1 x i64> zeroinitializer, <1 x i1> splat (i1 true), i64 1)
  ret i64 %call
}

declare i64 @llvm.experimental.vector.extract.last.active.v1i64(<1 x i64>, <1 x i1>, i64)
