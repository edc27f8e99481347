; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O1 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/store
; defuse: gate required
; witness: %x=<33>, %x2=<65>, %x3=<-2>, %x4=<120>, %x5=<120>, %x6=<83>, %x7=<-88>, %p=&a[0], %x8=<52>, %x9=<-128>; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 80 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; since: 2026-12-30
; bug: big-endian-small-vector-on-stack

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<1 x i8> %x, <1 x i8> %x2, <1 x i8> %x3, <1 x i8> %x4, <1 x i8> %x5, <1 x i8> %x6, <1 x i8> %x7, ptr %p, <1 x i8> %x8, <1 x i8> %x9) {
entry:
  store <1 x i8> %x9, ptr %p, align 2
  ret void
}
