; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract in another form: LLVM is cheaper
; cause: Go selects `sbfx v3c5, r0, #0, #18` (SBFX), LLVM `ubfx v348, va1d, #1, #17` (UBFX); Go needs 7 integer instructions, LLVM 5
; acknowledged: Model behind: LLVM tests a remainder against zero by a multiplication and a rotation.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(i18 %x) {
entry:
  %srem = srem i18 %x, 18
  %cmp = icmp eq i18 %srem, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  ret void

exit2:
  ret void
}
