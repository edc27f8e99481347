; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-isel ;; mul-split-shared
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-mul-split-shared
; defuse: gate arm-isel
; witness: %a=0xe5b7cf2d, %b=0x5ad1053e -> expected the result is 0x1d64d722; got the result is 0x5a3125a4
; cause: A multiply has its constant shrunk for one user of its complement, while another user still needs the whole product.
; report: none found
; found: fuzzing
; confirmed: the assembly multiplies by 21845, and the mvn uses that product without lsl #5

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %product = mul i32 %a, 699040
  %not = xor i32 %product, -1
  %masked = and i32 %b, %not
  %r = mul i32 %masked, %not
  ret i32 %r
}
