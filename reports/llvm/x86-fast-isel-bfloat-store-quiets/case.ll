; format: 1
; RUN: llc -O3 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/store
; defuse: gate selector
; witness: %x=<bits 0xff95, 1, -2.625, 5>, %p=&a[128], %p2=&b[128]; a: 256 bytes of count 2907, at 0x6001af00; b: 256 bytes of faint 3276, at 0x60035f00 -> expected b+128 holds 95 ff 80 3f 28 c0 a0 40 02 03 00 00 02 03 01 00; got b+128 holds d5 ff 80 3f 28 c0 a0 40 02 03 00 00 02 03 01 00
; cause: With FastISel, a store of four bfloats goes through float and back, which quiets a signaling NaN.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(<4 x bfloat> %x, ptr %p, ptr %p2) {
entry:
  store <4 x bfloat> %x, ptr %p2, align 2
  ret void
}
