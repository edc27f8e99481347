; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address with other operands: Go is cheaper
; cause: Go selects `ldr v585, [r1, r0, lsl #31]` (LDRrs), LLVM `ldr v585, [v4fd, r1]` (LDRrs); Go needs 1 integer instructions, LLVM 2
; acknowledged: Missed optimization: the shift could fold into the address, since a shift by 31 equals its negation.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define void @f(i32 %x, ptr %p) {
entry:
  %shl = shl i32 %x, 31
  %sub = sub i32 0, %shl
  %gep = getelementptr i8, ptr %p, i32 %sub
  %load = load volatile i32, ptr %gep, align 1
  ret void
}
