; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; wide-shift-by-zero
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule arm hazard-wide-shift-by-zero
; defuse: gate required
; witness: %x=6 -> expected the result is 0x0; got the result is 0x6
; cause: A 64-bit shift is lowered with a 32-bit shift by 32 minus the amount. If the amount then folds to zero, that shift is undefined and the low half is lost.
; report: none found
; found: fuzzing
; confirmed: for a non-negative x the assembly never writes r0, so it returns x

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i64 @f(i32 %x) {
  %unsigned = zext i32 %x to i64
  %signed = sext i32 %x to i64
  %amount = xor i64 %unsigned, %signed
  %r = ashr i64 %amount, %amount
  ret i64 %r
}
