; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand in another form: neither is cheaper
; cause: Go selects `mov v48e, r0, lsl #1` (MOVsi), LLVM `rsb v845, =-5, r0, lsl #1` (RSBrsi); Go needs 3 integer instructions, LLVM 3
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i1 @f(i32 %x) {
entry:
  %shl = shl i32 %x, 1
  %call = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %shl, i32 -5)
  %extract = extractvalue { i32, i1 } %call, 1
  ret i1 %extract
}

declare { i32, i1 } @llvm.usub.with.overflow.i32(i32, i32)
