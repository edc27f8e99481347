; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; copysign fadd nnan nsz
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: allow nsz
; defuse: avoid half/copysign
; defuse: avoid half/fadd
; defuse: gate required
; witness: %x=bits 0x7c2d, %p=&a[0]; a: 8 bytes of faint 2081, at 0x6001aff8 -> expected a+0 holds 2d 7c 00 00 00 00 00 00; got a+0 holds 2d 7e 00 00 00 00 00 00
; cause: A copysign of halves goes through float and back, which quiets a signaling NaN.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(half %x, ptr %p) {
entry:
  %call = call i64 @llvm.llrint.i64.f16(half 0xH0000)
  %uitofp = uitofp i64 %call to half
  %fsub = fsub half 0xH0000, %uitofp
  %call2 = call half @llvm.copysign.f16(half %x, half %fsub)
  store half %call2, ptr %p, align 4
  ret void
}

declare i64 @llvm.llrint.i64.f16(half)

declare half @llvm.copysign.f16(half, half)
