; format: 1
; RUN: llc -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; good: 19 20 21
; finding: llvm-wrong: wrong machine code ;; fmul
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide constant in wide/fmul
; defuse: avoid wide/fmul
; defuse: gate selector
; witness: %x=bits 0x3ef18a5e44c07eecf000 -> expected the result is 0x3eef8a5e44c07eecf000; got the result is 0x3ef18a5e44c07eecf000
; cause: GlobalISel drops a multiplication of x86_fp80 by 0.25.
; report: perhaps llvm/llvm-project#220807
; found: fuzzing
; confirmed: the assembly only loads the argument
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define x86_fp80 @f(x86_fp80 %x) {
entry:
  %fmul = fmul x86_fp80 %x, 0xK3FFD8000000000000000
  ret x86_fp80 %fmul
}
