; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: wrong machine code ;; minimumnum nnan
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: avoid minimumnum
; defuse: gate required
; witness: %p=&a[128], %x=3.25, %p2=&b[128]; a: 256 bytes of noise 3121, a[128..]=99 ff, at 0x6001af00; b: 256 bytes of count 2488, at 0x60035f00 -> expected b+128 holds 00 00 ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9; got b+128 holds d9 ff ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
; cause: minimumnum of bfloats becomes fminnm on floats that were not quieted, which gives a NaN for a signaling one.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x, ptr %p2) {
entry:
  %load = load bfloat, ptr %p, align 2
  %call = call bfloat @llvm.minimumnum.bf16(bfloat 0xR0000, bfloat %load)
  store bfloat %call, ptr %p2, align 4
  ret void
}

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)
