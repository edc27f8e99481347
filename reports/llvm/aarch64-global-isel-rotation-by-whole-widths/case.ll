; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: wrong machine code ;; fshl xor
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fshl in xor
; defuse: hide argument in fshl
; defuse: hide constant in xor
; defuse: avoid fshl
; defuse: gate selector
; witness: %x=14 -> expected the result is 0xfff1; got the result is 0xffff
; cause: GlobalISel takes the two halves of a rotation by a multiple of its width to be disjoint, and joins them with an exclusive or.
; report: none found
; found: fuzzing
; confirmed: the assembly is eon of the argument with itself
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i16 %x) {
entry:
  %call = call i16 @llvm.fshr.i16(i16 %x, i16 %x, i16 -16384)
  %xor = xor i16 %call, -1
  ret i16 %xor
}

declare i16 @llvm.fshr.i16(i16, i16, i16)
