; format: 1
; RUN: llc -filetype=obj -mtriple=x86_64-unknown-linux-gnu -O1 < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select X86ISD::FCMP in X86 DAG->DAG Instruction Selection
; pass: X86 DAG->DAG Instruction Selection
; bug: maximum-of-fp128
; defuse: shows crash
; defuse: crash Cannot select X86ISD::FCMP in X86 DAG->DAG Instruction Selection
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define x86_fp80 @f(x86_fp80 %x) {
entry:
  %call = call x86_fp80 @llvm.minimum.f80(x86_fp80 0xK00000000000000000000, x86_fp80 %x)
  ret x86_fp80 %call
}

declare x86_fp80 @llvm.minimum.f80(x86_fp80, x86_fp80)
