; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O1 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; bitcast or
; pass: instruction selection, or a later pass that cannot be turned off
; bug: bfloat-sign-known-zero
; defuse: shows code
; defuse: hide bitcast in or
; defuse: hide constant in or
; defuse: gate required
; witness: %p=&a[128], %c=true; a: 256 bytes of noise 3724, at 0x6001af00 -> expected a+128 holds ff ff a1 a9 5d 6a 06 08 49 ba 34 2c 49 e6 09 f9; got a+128 holds ff 7f a1 a9 5d 6a 06 08 49 ba 34 2c 49 e6 09 f9
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i1 %c) {
entry:
  %select = select i1 %c, bfloat 0xRBF80, bfloat 0xR0000
  %bitcast = bitcast bfloat %select to i16
  %or = or i16 %bitcast, 32767
  %bitcast2 = bitcast i16 %or to bfloat
  store bfloat %bitcast2, ptr %p, align 4
  ret void
}
