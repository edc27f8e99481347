; format: 1
; RUN: llc < %s
; component: arm
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Both operands to a binary operator are not of the same type!
; pass: type-promotion
; defuse: shows crash
; defuse: vague-crash Both operands to a binary operator are not of the same type!
; defuse: hide trunc in trunc
; defuse: hide trunc in zext
; defuse: hide zext in icmp
; defuse: gate type-promotion
; cause: Type promotion turns the second of two truncations into a mask whose constant is narrower than its widened operand.
; report: none found
; found: fuzzing
; confirmed: llc alone stops in its own verifier, and opt -passes=verify accepts the input

target triple = "armv7a-unknown-linux-gnueabihf"

define i1 @f(i8 zeroext %x) {
  %wide = zext i8 %x to i24
  %byte = trunc i24 %wide to i8
  %low = trunc i8 %byte to i6
  %half = zext i6 %low to i16
  %r = icmp ule i16 %half, 9
  ret i1 %r
}
