; format: 1
; RUN: llc -mtriple=armv6-unknown-none-eabi < %s
; component: arm
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; and mul xor
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide mul in xor
; defuse: hide xor in and
; defuse: hide constant in mul
; defuse: gate required
; witness: %x=0xf01fef91 -> expected the result is 0xd12a106f; got the result is 0xbe267a1c
; bug: mul-split-shared

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define i32 @f(i32 %x) {
entry:
  %mul = mul i32 %x, 486432768
  %xor = xor i32 %mul, -1
  %and = and i32 %x, %xor
  %mul2 = mul i32 %and, %xor
  ret i32 %mul2
}
