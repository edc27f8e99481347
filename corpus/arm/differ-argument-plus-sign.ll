; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand with other operands: Go is cheaper
; cause: Go selects `add v077, r0, r0, asr #31` (ADDrsi), LLVM `add v6d9, r0, v4ae, lsr #31` (ADDrsi); Go needs 1 integer instructions, LLVM 3
; acknowledged: Missed optimization: the whole is the argument plus its sign.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define i32 @f(i32 %x) {
entry:
  %xor = xor i32 %x, -1
  %lshr = lshr i32 %xor, 31
  %sub = sub i32 1, %lshr
  %sub2 = sub i32 %x, %sub
  ret i32 %sub2
}
