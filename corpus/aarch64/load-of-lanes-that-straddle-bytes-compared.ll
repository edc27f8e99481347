; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; icmp load
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/icmp
; defuse: avoid odd/vector/load
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08, at 0x6001af80 -> expected a+0 holds ff 00 00 ff 00 00 00 00 00 00 ff 00 0c 0d 0e 0f; got a+0 holds ff ff ff ff ff ff ff ff ff ff ff ff 0c 0d 0e 0f
; bug: x86/load-of-lanes-that-straddle-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <12 x i6>, ptr %p, align 1
  %cmp = icmp ult <12 x i6> %load, splat (i6 1)
  %sext = sext <12 x i1> %cmp to <12 x i8>
  store <12 x i8> %sext, ptr %p, align 1
  ret void
}
