; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fpext fptrunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: hide fpext in vector/fptrunc
; defuse: avoid half/vector/fpext
; defuse: avoid vector/fptrunc
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+12 holds 00 be c0 7f 10 11 12 13 14 15 16 17 18 19 1a 1b; got a+12 holds 00 be 00 80 10 11 12 13 14 15 16 17 18 19 1a 1b
; cause: A float that cannot be a signaling NaN is rounded to bfloat with no test for NaN, so a large payload carries into the sign.
; report: none found
; found: fuzzing
; confirmed: the assembly adds 0x7fff to 0x7fffe000 and keeps the upper half
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %fpext = fpext <8 x half> <half 0xHBC00, half 0xH0001, half 0xH0000, half 0xH3C00, half 0xH4400, half 0xH3C00, half 0xHB000, half 0xH7FFF> to <8 x float>
  %fptrunc = fptrunc <8 x float> %fpext to <8 x bfloat>
  store <8 x bfloat> %fptrunc, ptr %p, align 2
  ret void
}
