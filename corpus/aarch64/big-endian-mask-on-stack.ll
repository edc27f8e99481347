; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; masked.load
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/masked.load
; defuse: gate required
; witness: %p=&a[128], %x=<-5, 0>, %x2=<-2, 25>, %x3=<12, -118>, %x4=<0, -68>, %x5=<118, 8>, %x6=<-66, 1>, %x7=<-38, 0>, %x8=<67, 1>, %c=<true, false>; a: 256 bytes of count 2293, a[128..]=c2, at 0x6001af00 -> expected a+128 holds c2 00 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1; got a+128 holds 00 00 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1
; bug: big-endian-small-vector-on-stack

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <2 x i8> %x, <2 x i8> %x2, <2 x i8> %x3, <2 x i8> %x4, <2 x i8> %x5, <2 x i8> %x6, <2 x i8> %x7, <2 x i8> %x8, <2 x i1> %c) {
entry:
  %call = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 4 %p, <2 x i1> %c, <2 x i8> zeroinitializer)
  store <2 x i8> %call, ptr %p, align 4
  ret void
}

declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, <2 x i1>, <2 x i8>)
