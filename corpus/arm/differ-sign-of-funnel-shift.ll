; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7m-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only Go selects: neither is cheaper
; cause: Go selects `sbfx vfb3, v77c, #8, #8` (t2SBFX), LLVM no such instruction; Go needs 8 integer instructions, LLVM 8
; acknowledged: Even: Go extracts the byte to test its sign, and LLVM does without at the same cost.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7m-unknown-none-eabi"

define i1 @f(i1 %c, i8 %x) {
entry:
  %sext = sext i1 %c to i8
  %call = call i8 @llvm.fshl.i8(i8 %sext, i8 0, i8 %x)
  %cmp = icmp slt i8 %call, 0
  ret i1 %cmp
}

declare i8 @llvm.fshl.i8(i8, i8, i8)
