; format: 1
; RUN: llc -O0 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; mul zext; hide required vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide zext in vector/mul
; defuse: gate required
; witness: %p=&a[0], %x=<-954, -10556, 114, 7>, %x2=<-12, 19, -2, 4>; a: 128 bytes of count 0, at 0x6001af80 -> expected a+8 holds ff ff ff ff ff ff d6 c4 00 00 00 00 00 00 00 00; got a+8 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; bug: big-endian-long-product-halves

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <4 x i16> %x, <4 x i8> %x2) {
entry:
  %cmp = icmp sgt <4 x i8> %x2, zeroinitializer
  %zext = zext <4 x i1> %cmp to <4 x i64>
  %sext = sext <4 x i16> %x to <4 x i64>
  %mul = mul <4 x i64> %zext, %sext
  store <4 x i64> %mul, ptr %p, align 8
  ret void
}
