; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fcmp or
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: tame or
; defuse: hide fcmp in or
; defuse: hide or in br
; defuse: avoid fcmp
; defuse: gate required
; witness: no arguments -> expected the result is 0x1; got the result is 0x0
; bug: never-true-branch
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f() {
entry:
  %cmp = fcmp false double 0.000000e+00, 0.000000e+00
  %or = or i1 %cmp, false
  br i1 %or, label %exit, label %exit2

exit:
  ret i64 0

exit2:
  ret i64 1
}
