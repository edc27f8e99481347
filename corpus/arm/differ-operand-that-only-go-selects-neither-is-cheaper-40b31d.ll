; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only Go selects: neither is cheaper
; cause: Go selects `cmp =0, vc98, lsr #6` (t2CMPrs), LLVM no such instruction; Go needs 6 integer instructions, LLVM 6
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i38 @f(i8 %x) {
entry:
  %zext = zext i8 %x to i38
  %call = call i38 @llvm.uadd.sat.i38(i38 %zext, i38 -2)
  ret i38 %call
}

declare i38 @llvm.uadd.sat.i38(i38, i38)
