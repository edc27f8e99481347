; format: 1
; RUN: llc -O3 -global-isel -relocation-model=pic -code-model=large -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; fcmp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid fcmp
; defuse: gate selector
; witness: no arguments -> expected it returns; got it faults at 0x150
; bug: global-isel-large-pic-constant

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %cmp = fcmp ule float 0.000000e+00, 0.000000e+00
  br i1 %cmp, label %exit, label %exit2

exit:
  ret void

exit2:
  ret void
}
