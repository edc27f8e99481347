; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 21 22
; good: 19 20
; finding: llvm-wrong: wrong machine code ;; lshr shufflevector trunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/shufflevector
; defuse: avoid odd/vector/lshr
; defuse: avoid odd/vector/shufflevector
; defuse: gate selector
; witness: %p=&a[0], %x=<-2, 2, 0x346f7290, 0x3f057671, -12>; a: 128 bytes of count 0, at 0x6001af80 -> expected a+12 holds 48 b9 48 b9 00 00 00 00 14 15 16 17 18 19 1a 1b; got a+12 holds ff ff 01 00 00 00 00 00 14 15 16 17 18 19 1a 1b
; cause: GlobalISel builds a shuffle of ten lanes from a truncated odd vector with the first two lanes in place of a repeated third.
; report: none found
; found: fuzzing
; confirmed: the assembly moves the low word of the narrowed vector there
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <5 x i32> %x) {
entry:
  %lshr = lshr <5 x i32> %x, splat (i32 1)
  %trunc = trunc <5 x i32> %lshr to <5 x i16>
  %shuffle = shufflevector <5 x i16> %trunc, <5 x i16> zeroinitializer, <10 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9>
  %shuffle2 = shufflevector <10 x i16> %shuffle, <10 x i16> zeroinitializer, <10 x i32> <i32 14, i32 7, i32 8, i32 19, i32 2, i32 7, i32 2, i32 2, i32 15, i32 13>
  store <10 x i16> %shuffle2, ptr %p, align 2
  ret void
}
