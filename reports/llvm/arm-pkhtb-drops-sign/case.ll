; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-isel ;; pack-sign
; pass: arm-isel
; defuse: shows code
; defuse: rule arm hazard-pack-sign
; defuse: gate arm-isel
; witness: %a=0x3ffff3, %b=0xbc8fe141 -> expected the result is 0xfffffbc8; got the result is 0x3ffbc8
; cause: PKHTB is selected for (a & 0xffff0000) | (b ashr 16..31), though it takes only the low half of the shifted value.
; report: none found
; found: fuzzing
; confirmed: the assembly is one pkhtb r0, r0, r1, asr #20

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %high = and i32 %a, -65536
  %low = ashr i32 %b, 20
  %r = or i32 %high, %low
  ret i32 %r
}
