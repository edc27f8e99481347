; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults in arm-isel ;; address-shift-replaced
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-address-shift-replaced
; defuse: gate arm-isel
; witness: %p=&a[0], %x=3; a: 2 bytes of noise 3793, a[0..]=1f -> expected it returns; got it faults at 0x6021afde
; cause: After folding a shift into an address, the selector also splits the multiply below it and overwrites the shift with the multiplier's.
; report: none found
; found: fuzzing
; confirmed: the assembly multiplies by 21845 and loads from [r0, r1, lsl #5]; the lsr #26 is gone

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i8 @f(ptr %p, i32 %x) {
  %hash = mul i32 %x, 699040
  %slot = lshr i32 %hash, 26
  %q = getelementptr i8, ptr %p, i32 %slot
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
