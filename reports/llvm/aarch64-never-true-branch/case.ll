; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 18 19 20 21 22
; good: 17
; finding: llvm-wrong: wrong machine code ;; fcmp select
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: tame fcmp
; defuse: hide fcmp in select
; defuse: hide constant in select
; defuse: avoid fcmp
; defuse: gate selector
; witness: %c=false -> expected the result is 0x0; got the result is 0x1
; cause: At -O0 a branch on an always-false float comparison uses the condition nv, which AArch64 treats as always.
; report: llvm/llvm-project#90532
; found: rediscovered
; confirmed: the assembly has b.nv
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i2 @f(i1 %c) {
entry:
  %cmp = fcmp false float 0.000000e+00, 0.000000e+00
  %select = select i1 %cmp, i1 true, i1 %c
  br i1 %select, label %exit, label %exit2

exit:
  ret i2 1

exit2:
  ret i2 0
}
