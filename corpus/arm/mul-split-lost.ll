; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: multiplier loses its trailing zeros beside a scaled field
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-mul-split-lost
; defuse: gate arm-isel
; witness: a=1 b=0 -> 699040; LLVM gives 21845
; cause: PreprocessISelDAG asks whether a multiply is a shifter operand; the question shrinks its constant, and the shift that makes up for it is thrown away.
; report: none found
; found: fuzzing
; confirmed: the assembly is an mla by 21845 with no shift

target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %shifted = lshr i32 %b, 9
  %field = and i32 %shifted, 508
  %product = mul i32 %a, 699040
  %r = add i32 %product, %field
  ret i32 %r
}
