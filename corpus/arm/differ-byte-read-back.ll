; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only Go selects: Go is cheaper
; cause: Go selects `sbfx v1ff, r0, #8, #8` (t2SBFX), LLVM no such instruction; Go needs 3 integer instructions, LLVM 4
; acknowledged: Missed optimization: the byte that is read back is a field of the argument.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i32 @f(i32 %x, ptr %p) {
entry:
  %shl = shl i32 %x, 8
  %and = and i32 %shl, -16711936
  %lshr = lshr i32 %x, 8
  %and2 = and i32 %lshr, 16711935
  %or = or i32 %and, %and2
  store i32 %or, ptr %p, align 1
  %load = load i8, ptr %p, align 1
  %sext = sext i8 %load to i32
  ret i32 %sext
}
