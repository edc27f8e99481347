; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address that only LLVM selects: neither is cheaper
; cause: Go selects no such instruction, LLVM `ldrb v2d5, [r0, #1]!` (LDRB_PRE_IMM); Go needs 2 integer instructions, LLVM 2
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i32 1
  %load = load i8, ptr %gep, align 1
  %zext = zext i8 %load to i32
  %cmp = icmp uge i32 %zext, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %ptrtoint = ptrtoint ptr %gep to i32
  ret void

exit2:
  ret void
}
