; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: shift of an address offset replaced by a multiplier's
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-address-shift-replaced
; defuse: gate arm-isel
; witness: x=1 -> reads p+0; LLVM reads p+699040
; cause: After folding a shift into an address, the selector also splits the multiply below it and overwrites the shift with the multiplier's.
; report: none found
; found: fuzzing
; confirmed: the assembly multiplies by 21845 and loads from [r0, r1, lsl #5]; the lsr #26 is gone

target triple = "armv7a-unknown-linux-gnueabihf"

define i8 @f(ptr %p, i32 %x) {
  %hash = mul i32 %x, 699040
  %slot = lshr i32 %hash, 26
  %q = getelementptr i8, ptr %p, i32 %slot
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
