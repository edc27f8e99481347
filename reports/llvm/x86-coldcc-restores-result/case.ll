; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call coldcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: plain coldcc/call
; defuse: gate required
; witness: no arguments -> expected the result is 0x0; got the result is 0x57575757
; cause: Under coldcc xmm0 is callee-saved even when it holds the result, so the epilogue overwrites that.
; report: none found
; found: fuzzing
; confirmed: f2 spills xmm0, clears it and reloads it
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f() {
entry:
  %call = call coldcc float @f2(i32 0, i8 0, i8 0)
  ret float %call
}

define coldcc float @f2(i32 %x, i8 %x2, i8 %x3) {
entry:
  ret float 0.000000e+00
}
