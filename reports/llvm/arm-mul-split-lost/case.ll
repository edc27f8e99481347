; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-isel ;; mul-split-lost
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-mul-split-lost
; defuse: gate arm-isel
; witness: %a=9, %b=31 -> expected the result is 0x5fffa0; got the result is 0x2fffd
; cause: PreprocessISelDAG asks whether a multiply is a shifter operand; the question shrinks its constant, and the shift that makes up for it is thrown away.
; report: none found
; found: fuzzing
; confirmed: the assembly is an mla by 21845 with no shift

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %shifted = lshr i32 %b, 9
  %field = and i32 %shifted, 508
  %product = mul i32 %a, 699040
  %r = add i32 %product, %field
  ret i32 %r
}
