; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: 64-bit shift loses a half when its amount folds to zero
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule arm hazard-wide-shift-by-zero
; defuse: gate required
; witness: x=6 -> 0; LLVM gives 6
; cause: A 64-bit shift is lowered with a 32-bit shift by 32 minus the amount. If the amount then folds to zero, that shift is undefined and the low half is lost.
; report: none found
; found: fuzzing
; confirmed: for a non-negative x the assembly never writes r0, so it returns x

target triple = "armv7a-unknown-linux-gnueabihf"

define i64 @f(i32 %x) {
  %unsigned = zext i32 %x to i64
  %signed = sext i32 %x to i64
  %amount = xor i64 %unsigned, %signed
  %r = ashr i64 %amount, %amount
  ret i64 %r
}
