; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; and bitcast fadd
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide bitcast in and
; defuse: hide constant in and
; defuse: avoid fadd
; defuse: gate required
; witness: %p=&a[0], %x=-0.21484375; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 80 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 00 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: Where only the sign of a bfloat is demanded, it is taken as an i32 and shifted as an i16, which gives 0.
; report: llvm/llvm-project#189363
; found: fuzzing
; confirmed: an and of that bit compiles to the constant 0
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x) {
entry:
  %fsub = fsub bfloat %x, 0xR7F80
  %bitcast = bitcast bfloat %fsub to i16
  %and = and i16 %bitcast, -32768
  %bitcast2 = bitcast i16 %and to bfloat
  store bfloat %bitcast2, ptr %p, align 4
  ret void
}
