; format: 1
; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 18 19 20 21 22
; good: 17
; finding: llvm-wrong: wrong machine code ;; fpext ldexp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide ldexp in half/fpext
; defuse: avoid half/fpext
; defuse: avoid half/ldexp
; defuse: gate required
; witness: %p=&a[0], %x=65504, %x2=4; a: 128 bytes of count 0, at 0x6001af80 -> expected a+4 holds 00 00 f0 7f 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13; got a+4 holds 00 fc ff 40 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13
; cause: With SVE, ldexp of a half is done in float and marked as exact in half, so an extension of it misses the overflow.
; report: none found
; found: fuzzing
; confirmed: the assembly goes from fscale on a float straight to double
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, half %x, i8 %x2) #0 {
entry:
  %call = call half @llvm.ldexp.f16.i8(half %x, i8 1)
  %fpext = fpext half %call to double
  store double %fpext, ptr %p, align 8
  ret void
}

declare half @llvm.ldexp.f16.i8(half, i8)

attributes #0 = { "target-features"="+sve2" }
