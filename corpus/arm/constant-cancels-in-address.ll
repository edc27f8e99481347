; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address with other operands: Go is cheaper
; cause: Go selects `ldr v369, [r0, -r1]` (LDRrs), LLVM `ldr v369, [v1cf, =512851968]` (LDRrs); Go needs 2 integer instructions, LLVM 3
; acknowledged: Missed optimization: a constant that is added to the base and subtracted in the index does not cancel.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i32 @f(ptr %p, i32 %x) {
entry:
  %add = add i32 %x, 512851968
  %gep = getelementptr i8, ptr %p, i32 512851968
  %sub = sub i32 0, %add
  %gep2 = getelementptr i8, ptr %gep, i32 %sub
  %load = load i32, ptr %gep2, align 1
  ret i32 %load

exit:
  %trunc = trunc i32 %add to i8
  ret i32 0
}
