; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract with other operands: neither is cheaper
; cause: Go selects `ubfx ve94, veb2, #16, #2` (UBFX), LLVM `ubfx ve94, v711, #16, #2` (UBFX); Go needs 8 integer instructions, LLVM 8
; acknowledged: Even: LLVM makes an absolute value of the difference, where Go keeps the select.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i18 @f(ptr %p, i18 %x) {
entry:
  %cmp = icmp ule i18 %x, 1
  %sub = sub i18 1, %x
  %sub2 = sub i18 %x, 1
  %select = select i1 %cmp, i18 %sub, i18 %sub2
  store i18 %select, ptr %p, align 4
  br label %exit

exit:
  ret i18 %x
}
