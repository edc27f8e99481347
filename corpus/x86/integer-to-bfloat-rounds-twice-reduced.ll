; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fpext vector.reduce.fmaximum
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reduce.fmaximum
; defuse: avoid odd/vector/fpext
; defuse: gate required
; witness: %p=&a[0], %x=37, %p2=&a[4]; a: 88 bytes of faint 1552, a[72..]=00 00 00 01 00 00 00 03 02 00 02 03, at 0x6001afa8 -> expected a+4 holds 00 00 41 4c 00 00 00 00 00 03 01 00 00 00 01 00; got a+4 holds 00 00 40 4c 00 00 00 00 00 03 01 00 00 00 01 00
; bug: integer-to-bfloat-rounds-twice

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %x, ptr %p2) {
entry:
  %and = and i64 %x, 60
  %gep = getelementptr i8, ptr %p, i64 %and
  %gep2 = getelementptr i8, ptr %gep, i64 36
  %load = load <3 x i32>, ptr %gep2, align 4
  %uitofp = uitofp <3 x i32> %load to <3 x bfloat>
  %fpext = fpext <3 x bfloat> %uitofp to <3 x float>
  %call = call float @llvm.vector.reduce.fmaximum.v3f32(<3 x float> %fpext)
  store float %call, ptr %p2, align 4
  ret void
}

declare float @llvm.vector.reduce.fmaximum.v3f32(<3 x float>)
