; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; bitcast copysign
; pass: instruction selection, or a later pass that cannot be turned off
; bug: bfloat-sign-known-zero
; defuse: shows code
; defuse: allow nsz
; defuse: hide copysign in bitcast
; defuse: hide constant in copysign
; defuse: avoid copysign
; defuse: gate required
; witness: %p=&a[128]; a: 256 bytes of count 560, a[128..]=fa fb, at 0x6001af00 -> expected a+128 holds 01 80 fc fd fe ff 00 01 02 03 04 05 06 07 08 09; got a+128 holds 01 00 fc fd fe ff 00 01 02 03 04 05 06 07 08 09
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load bfloat, ptr %p, align 2
  %call = call bfloat @llvm.copysign.bf16(bfloat 0xR0000, bfloat %load)
  %bitcast = bitcast bfloat %call to i16
  %xor = xor i16 %bitcast, 1
  %bitcast2 = bitcast i16 %xor to bfloat
  store bfloat %bitcast2, ptr %p, align 4
  ret void
}

declare bfloat @llvm.copysign.bf16(bfloat, bfloat)
