; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fadd fneg
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/fadd
; defuse: avoid vector/fneg
; defuse: gate required
; witness: %x=<6.184753e+12, -0.5, -7.3484206e+09, 0.11035156, -1.375, -1.0785208e-31, 0.041015625, 1.75>, %p=&a[128]; a: 256 bytes of noise 397, at 0x6001af00 -> expected a+140 holds 76 bf 30 40 65 97 c2 83 32 11 73 41 dc f5 6a 34; got a+140 holds 75 bf 30 40 65 97 c2 83 32 11 73 41 dc f5 6a 34
; cause: Arithmetic on eight bfloats rounds a tie by a bit of the first operand, and not of the result.
; report: none found
; found: fuzzing
; confirmed: a plain fadd shifts the rounding bit out of v0 before the additions
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<8 x bfloat> %x, ptr %p) {
entry:
  %fneg = fneg <8 x bfloat> %x
  %fsub = fsub <8 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR7FC0, bfloat 0xR8000, bfloat 0xR7F80, bfloat 0xRFF80, bfloat 0xRBF80, bfloat 0xR3F80>, %fneg
  store <8 x bfloat> %fsub, ptr %p, align 2
  ret void
}
