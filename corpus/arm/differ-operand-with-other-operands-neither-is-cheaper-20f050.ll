; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand with other operands: neither is cheaper
; cause: Go selects `add v81e, v75d, r0, lsl #31` (t2ADDrs), LLVM `add v81e, v4fd, v23a, lsl #15` (t2ADDrs); Go needs 3 integer instructions, LLVM 3
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i32 @f(i32 %x) {
entry:
  %mul = mul i32 %x, 229376
  %mul2 = mul i32 %mul, 938541056
  %sub = sub i32 %mul, %mul2
  ret i32 %sub
}
