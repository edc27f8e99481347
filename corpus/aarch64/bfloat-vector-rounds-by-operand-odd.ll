; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fmul
; pass: instruction selection, or a later pass that cannot be turned off
; bug: bfloat-vector-rounds-by-operand
; defuse: shows code
; defuse: avoid odd/vector/fmul
; defuse: gate required
; witness: %x=<1.7941204e-13, -79.5, -9.223372e+18, -17.875, 1.5>, %x2=<-2.5353012e+31, -732, 1.581056e+06, 9.1835e-41, 1.8734974e+18>, %p=&a[0]; a: 10 bytes of faint 1073, at 0x6001aff6 -> expected a+0 holds 7c de 63 47 41 e9 12 80 1c 5e; got a+0 holds 7d de 63 47 41 e9 12 80 1c 5e
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<5 x bfloat> %x, <5 x bfloat> %x2, ptr %p) {
entry:
  %fmul = fmul <5 x bfloat> %x, %x2
  store <5 x bfloat> %fmul, ptr %p, align 2
  ret void
}
