; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: multiplier split for one user of a shared complement or negation
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-mul-split-shared
; defuse: gate arm-isel
; witness: a=1 b=1 -> -699041; LLVM gives -21846
; cause: A multiply has its constant shrunk for one user of its complement, while another user still needs the whole product.
; report: none found
; found: fuzzing
; confirmed: the assembly multiplies by 21845, and the mvn uses that product without lsl #5

target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %product = mul i32 %a, 699040
  %not = xor i32 %product, -1
  %masked = and i32 %b, %not
  %r = mul i32 %masked, %not
  ret i32 %r
}
