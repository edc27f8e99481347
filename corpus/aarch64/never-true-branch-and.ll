; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; and fcmp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fcmp in and
; defuse: hide and in br
; defuse: avoid fcmp
; defuse: gate required
; witness: %p=&a[0], %x=3; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; bug: never-true-branch
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, double %x) {
entry:
  %cmp = fcmp true double %x, 0.000000e+00
  %and = and i1 true, %cmp
  br i1 %and, label %exit, label %exit2

exit:
  store i32 0, ptr %p, align 4
  ret void

exit2:
  ret void
}
