; format: 1
; RUN: llc -O3 -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-crash: Cannot select any_extend in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select any_extend in X86 DAG->DAG Instruction Selection
; cause: With AVX-512, a bitcast of an argument of <1 x i1> leaves an any_extend that has no pattern.
; report: not searched
; found: fuzzing
; confirmed: llc alone cannot select it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(<1 x i1> %c) #0 {
entry:
  %bitcast = bitcast <1 x i1> %c to i1
  ret i1 %bitcast
}

attributes #0 = { "target-cpu"="icelake-server" }
