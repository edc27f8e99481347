; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fma fneg half
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fma in half/fneg
; defuse: avoid half/fma
; defuse: avoid half/fneg
; defuse: gate required
; witness: %x=-0, %p=&a[0]; a: 4 bytes of noise 413, at 0x6001affc -> expected a+0 holds 00 80 8e 70; got a+0 holds 00 00 8e 70
; bug: negated-fma-zero
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(half %x, ptr %p) #0 {
entry:
  %call = call half @llvm.fma.f16(half 0xH0000, half %x, half 0xH0000)
  %fneg = fneg half %call
  store half %fneg, ptr %p, align 4
  ret void
}

declare half @llvm.fma.f16(half, half, half)

attributes #0 = { "target-features"="+sve2" }
