; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand with other operands: LLVM is cheaper
; cause: Go selects `orr v35f, v482, ve8d, lsr #24` (ORRrsi), LLVM `orr v35f, vc98, v073, lsl #8` (ORRrsi); Go needs 6 integer instructions, LLVM 4
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i64 @f(ptr %p, ptr %p2, i8 %x, i64 %x2, i64 %x3) {
entry:
  %call = call i64 @llvm.fshr.i64(i64 %x3, i64 %x2, i64 88)
  ret i64 %call
}

declare i64 @llvm.fshr.i64(i64, i64, i64)
