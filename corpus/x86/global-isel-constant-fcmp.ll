; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; and fcmp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: tame fcmp
; defuse: hide fcmp in and
; defuse: hide and in br
; defuse: avoid fcmp
; defuse: gate selector
; witness: no arguments -> expected it returns; got it faults at 0xc301
; cause: GlobalISel selects an fcmp true as a SETCC with no valid condition, which encodes as another instruction.
; report: perhaps llvm/llvm-project#58050
; found: fuzzing
; confirmed: llc crashes if it prints the same code as assembly
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %cmp = fcmp true float 0.000000e+00, 0.000000e+00
  %and = and i1 true, %cmp
  br i1 %and, label %exit, label %exit2

exit:
  ret void

exit2:
  ret void
}
