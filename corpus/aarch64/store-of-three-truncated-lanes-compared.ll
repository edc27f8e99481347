; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; icmp store zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide icmp in vector/zext
; defuse: hide zext in vector/store
; defuse: gate required
; witness: %x=<5, 1, 81>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds ff ff ff 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds ff ff 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; bug: store-of-three-truncated-lanes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<3 x i64> %x, ptr %p) {
entry:
  %cmp = icmp uge <3 x i64> %x, splat (i64 1)
  %sext = sext <3 x i1> %cmp to <3 x i8>
  store <3 x i8> %sext, ptr %p, align 1
  ret void
}
