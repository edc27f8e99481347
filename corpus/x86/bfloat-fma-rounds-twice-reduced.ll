; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fma vector.reduce.fminimum
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vector.reduce.fminimum
; defuse: avoid vector/fma
; defuse: gate required
; witness: %p=&a[0], %x=3.5, %x2=<0.49804688, 0.17578125>, %x3=<231, -7.857794e-32>, %p2=&b[0]; a: 12 bytes of count 0, a[10..]=0a 0b, at 0x6001aff4; b: 4 bytes of count 64, at 0x60035ffc -> expected b+0 holds f7 3f 42 43; got b+0 holds f8 3f 42 43
; bug: bfloat-fma-rounds-twice

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, float %x, <2 x bfloat> %x2, <2 x bfloat> %x3, ptr %p2) {
entry:
  %gep = getelementptr i8, ptr %p, i64 10
  %load = load <2 x i8>, ptr %gep, align 1
  %uitofp = uitofp <2 x i8> %load to <2 x bfloat>
  %call = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %x2, <2 x bfloat> %uitofp, <2 x bfloat> %x3)
  %call2 = call bfloat @llvm.vector.reduce.fminimum.v2bf16(<2 x bfloat> %call)
  store bfloat %call2, ptr %p2, align 4
  ret void
}

declare <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat>, <2 x bfloat>, <2 x bfloat>)

declare bfloat @llvm.vector.reduce.fminimum.v2bf16(<2 x bfloat>)
