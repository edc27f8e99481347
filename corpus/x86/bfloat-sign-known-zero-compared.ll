; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in x86-isel ;; bitcast icmp minimumnum zext
; pass: x86-isel
; defuse: shows code
; defuse: hide bitcast in icmp
; defuse: hide icmp in zext
; defuse: hide constant in icmp
; defuse: avoid minimumnum
; defuse: gate x86-isel
; witness: %p=&a[128], %x=-1; a: 256 bytes of faint 1206, at 0x6001af00 -> expected a+128 holds 01 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00; got a+128 holds 00 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; bug: bfloat-sign-known-zero

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x) {
entry:
  %call = call bfloat @llvm.minimumnum.bf16(bfloat 0xR0000, bfloat %x)
  %bitcast = bitcast bfloat %call to i16
  %cmp = icmp slt i16 %bitcast, 0
  %zext = zext i1 %cmp to i8
  store i8 %zext, ptr %p, align 4
  ret void
}

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)
