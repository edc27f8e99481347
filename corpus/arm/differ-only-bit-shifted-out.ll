; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7m-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only LLVM selects: Go is cheaper
; cause: Go selects no such instruction, LLVM `mov v209, r0, lsl #24` (t2LSLri); Go needs 0 integer instructions, LLVM 4
; acknowledged: Missed optimization: either amount shifts out the only bit, so the result is 0.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7m-unknown-none-eabi"

define i8 @f(i8 %x) {
entry:
  %cmp = icmp uge i8 %x, 1
  %select = select i1 %cmp, i8 6, i8 1
  %ashr = ashr i8 1, %select
  ret i8 %ashr
}
