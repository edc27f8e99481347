; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fmul; avoid required vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/fmul
; defuse: gate required
; witness: %p=&a[128], %x=<4.3810005e+33, -1.1754944e-38, 4.75, 9.625, 0, -201, 5.25, 0.11425781, 344, 3.25, 0.091796875, -9.1835e-41, -1.7826933e+23, 1.75, 1.25, 4>; a: 256 bytes of noise 154, at 0x6001af00 -> expected a+132 holds b4 41 b9 42 00 00 1e 47 dc 41 56 3c e7 47 29 41; got a+132 holds b5 41 b9 42 00 00 1e 47 dd 41 56 3c e7 47 29 41
; bug: bfloat-vector-rounds-by-operand

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <16 x bfloat> %x) {
entry:
  %fmul = fmul <16 x bfloat> %x, %x
  store <16 x bfloat> %fmul, ptr %p, align 2
  ret void
}
