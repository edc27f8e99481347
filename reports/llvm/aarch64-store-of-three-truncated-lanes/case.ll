; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: wrong machine code ;; store trunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in vector/store
; defuse: hide argument in vector/trunc
; defuse: gate required
; witness: %p=&a[0], %x=<24, 1696, 26>; a: 16 bytes of count 0, at 0x6001aff0 -> expected a+0 holds 18 a0 1a 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 18 00 00 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: A truncating store of three lanes to bytes picks them from the source as if its lanes were whole bytes.
; report: perhaps llvm/llvm-project#202039
; found: fuzzing
; confirmed: the assembly never reads w2 or w3
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <3 x i12> %x) {
entry:
  %trunc = trunc <3 x i12> %x to <3 x i8>
  store <3 x i8> %trunc, ptr %p, align 8
  ret void
}
