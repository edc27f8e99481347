; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only Go selects: LLVM is cheaper
; cause: Go selects `mov ?, ?, lsl #1` (MOVsi), LLVM no such instruction; Go needs 2 integer instructions, LLVM 0
; acknowledged: Model behind: LLVM folds a saturating difference of a value and itself to 0.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define i8 @f(i8 %x) {
entry:
  %call = call i8 @llvm.usub.sat.i8(i8 %x, i8 %x)
  %shl = shl i8 %call, 1
  ret i8 %shl
}

declare i8 @llvm.usub.sat.i8(i8, i8)
