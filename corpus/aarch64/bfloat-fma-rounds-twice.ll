; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fma fptosi.sat
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid fptosi.sat
; defuse: avoid fma
; defuse: gate required
; witness: %x=-1.2325952e-30, %x2=2.1330526e+14, %x3=5, %p=&a[0]; a: 4 bytes of count 1294, at 0x6001affc -> expected a+0 holds 73 d8 c9 ca; got a+0 holds 72 d8 c9 ca
; bug: x86/bfloat-fma-rounds-twice

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(bfloat %x, bfloat %x2, bfloat %x3, ptr %p) {
entry:
  %fneg = fneg bfloat %x2
  %call = call bfloat @llvm.fma.bf16(bfloat %fneg, bfloat %x3, bfloat %x)
  %call2 = call i64 @llvm.fptosi.sat.i64.bf16(bfloat %call)
  %sitofp = sitofp i64 %call2 to bfloat
  store bfloat %sitofp, ptr %p, align 4
  %zext = zext i1 false to i32
  ret void
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)

declare i64 @llvm.fptosi.sat.i64.bf16(bfloat)
