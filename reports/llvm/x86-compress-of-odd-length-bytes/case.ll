; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 22
; good: 19 20 21
; finding: llvm-crash: SIGTRAP in X86 DAG->DAG Instruction Selection ;; vector.compress
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: vague-crash SIGTRAP in X86 DAG->DAG Instruction Selection
; defuse: avoid odd/vector/vector.compress
; defuse: gate required
; cause: With AVX-512, a compress of five bytes reaches unreachable code in instruction selection.
; report: none found
; found: fuzzing
; confirmed: llc alone traps
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <5 x i8> @f(<5 x i1> %c) #0 {
entry:
  %call = call <5 x i8> @llvm.experimental.vector.compress.v5i8(<5 x i8> zeroinitializer, <5 x i1> %c, <5 x i8> zeroinitializer)
  ret <5 x i8> %call
}

declare <5 x i8> @llvm.experimental.vector.compress.v5i8(<5 x i8>, <5 x i1>, <5 x i8>)

attributes #0 = { "target-cpu"="x86-64-v4" }
