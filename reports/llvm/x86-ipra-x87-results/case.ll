; format: 1
; RUN: llc -O0 -enable-ipra -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; function: f
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Access past stack top! in X86 FP Stackifier
; pass: X86 FP Stackifier
; defuse: shows crash
; defuse: crash Access past stack top! in X86 FP Stackifier
; cause: Under -enable-ipra, a call whose unused results come back on the x87 stack pops more than the stackifier knows of.
; report: llvm/llvm-project#196864
; found: fuzzing
; confirmed: llc alone aborts or crashes
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call [4 x double] @f2(i1 false, i64 0)
  ret void
}

define [4 x double] @f2(i1 %c, i64 %x) {
entry:
  ret [4 x double] zeroinitializer
}
