; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fpext sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/fpext
; defuse: avoid vector/sitofp
; defuse: gate required
; witness: %p=&a[0], %p2=&b[0]; a: 16 bytes of faint 1061, a[0..]=03 00 00 00 00 00 01 03 00 00 01 00 01 00 02 03, at 0x6001aff0; b: 16 bytes of noise 4048, at 0x60035ff0 -> expected b+12 holds 00 00 41 4c; got b+12 holds 00 00 40 4c
; bug: x86/integer-to-bfloat-rounds-twice

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) {
entry:
  %load = load <4 x i32>, ptr %p, align 4
  %sitofp = sitofp <4 x i32> %load to <4 x bfloat>
  %fpext = fpext <4 x bfloat> %sitofp to <4 x float>
  store <4 x float> %fpext, ptr %p2, align 4
  ret void
}
