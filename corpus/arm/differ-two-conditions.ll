; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only Go selects: Go is cheaper
; cause: Go selects `mov v209, r0, lsl #24` (MOVsi), LLVM no such instruction; Go needs 7 integer instructions, LLVM 8
; acknowledged: Missed optimization: Go tests the two conditions in one instruction less.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(i8 %x) {
entry:
  %cmp = icmp ugt i8 %x, 1
  %cmp2 = icmp ugt i8 %x, 127
  %select = select i1 %cmp, i1 false, i1 %cmp2
  br i1 %select, label %exit, label %exit

exit:
  ret void
}
