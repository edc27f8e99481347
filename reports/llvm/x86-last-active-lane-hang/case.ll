; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 22
; good: 20 21
; finding: llvm-crash: hang in X86 DAG->DAG Instruction Selection ;; vector.extract.last.active
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows hang
; defuse: vague-crash hang in X86 DAG->DAG Instruction Selection
; defuse: avoid vector/vector.extract.last.active
; defuse: gate required
; cause: From SSE4.1 on, instruction selection never ends on the search for the last active lane of four.
; report: perhaps llvm/llvm-project#171831
; found: fuzzing
; confirmed: llc alone does not end
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f() #0 {
entry:
  %call = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> zeroinitializer, <4 x i1> zeroinitializer, i32 0)
  ret i32 %call
}

declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)

attributes #0 = { "target-cpu"="x86-64-v2" }
