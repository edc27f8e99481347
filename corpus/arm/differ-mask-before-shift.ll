; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only LLVM selects: neither is cheaper
; cause: Go selects no such instruction, LLVM `cmp v8c6, v2b5, lsl #7` (CMPrsi); Go needs 5 integer instructions, LLVM 5
; acknowledged: Even: LLVM masks before the shift and folds that into the comparison; Go extends after it.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define i8 @f(i8 %x) {
entry:
  %mul = mul i8 %x, -128
  %cmp = icmp ule i8 %x, %mul
  %select = select i1 %cmp, i8 0, i8 %mul
  ret i8 %select
}
