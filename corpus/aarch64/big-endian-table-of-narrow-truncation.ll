; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; ssub.with.overflow trunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/ssub.with.overflow
; defuse: avoid odd/vector/ssub.with.overflow
; defuse: gate required
; witness: %p=&a[0], %x=<0x6303767242f08543, 0x8f4d75058b5884b, 0xfe42413e12935b76, -11, 64>; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 ff 00 00 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds ff 00 ff 00 00 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; bug: big-endian-table-of-conversion

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <5 x i64> %x) {
entry:
  %trunc = trunc <5 x i64> %x to <5 x i2>
  %call = call { <5 x i2>, <5 x i1> } @llvm.ssub.with.overflow.v5i2(<5 x i2> zeroinitializer, <5 x i2> %trunc)
  %extract = extractvalue { <5 x i2>, <5 x i1> } %call, 1
  %sext = sext <5 x i1> %extract to <5 x i8>
  store <5 x i8> %sext, ptr %p, align 1
  ret void
}

declare { <5 x i2>, <5 x i1> } @llvm.ssub.with.overflow.v5i2(<5 x i2>, <5 x i2>)
