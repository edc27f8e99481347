; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract in another form: neither is cheaper
; cause: Go selects `sbfx v4c2, r0, #1, #6` (SBFX), LLVM `ubfx v4c2, r0, #1, #6` (UBFX); Go needs 1 integer instructions, LLVM 1

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i8 @f(i8 %x) {
entry:
  %lshr = lshr i8 %x, 1
  %xor = xor i8 %lshr, %lshr
  %add = add i8 %xor, 2
  %shl = shl nsw i8 %lshr, %add
  %ashr = ashr i8 %shl, %add
  ret i8 %ashr
}
