; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; masked.scatter
; pass: instruction selection, or a later pass that cannot be turned off
; bug: big-endian-small-vector-on-stack
; defuse: shows code
; defuse: avoid vector/masked.scatter
; defuse: gate required
; witness: %x=<0xe866517594e8938f, 0x4d4ea50f0e4e1163, 0, 0x8e3973616bdc004, -1, 0x4000000, 0xe000000000000009, 0x425990149858dbeb, 0x143b345d7d6ad6af>, %c=<true, false>, %p=<&a[128], &a[208]>; a: 256 bytes of count 2926, at 0x6001af00 -> expected a+128 holds 00 00 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94; got a+128 holds 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94
; since: 2026-12-30

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<9 x i64> %x, <2 x i1> %c, <2 x ptr> %p) {
entry:
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> zeroinitializer, <2 x ptr> align 1 %p, <2 x i1> %c)
  ret void
}

declare void @llvm.masked.scatter.v2i16.v2p0(<2 x i16>, <2 x ptr>, <2 x i1>)
