; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv8a-unknown-linux-gnueabihf -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand with other operands: neither is cheaper
; cause: Go selects `orr vd68, v2db, r2, lsr #31` (ORRrsi), LLVM `orr vd68, ve94, r3, lsl #1` (ORRrsi); Go needs 5 integer instructions, LLVM 5
; acknowledged: Even: either half of a 64-bit shift can be the shifted operand.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv8a-unknown-linux-gnueabihf"

define void @f(ptr %p, i64 %x) {
entry:
  %shl = shl i64 %x, 1
  %trunc = trunc i64 %shl to i32
  %gep = getelementptr i8, ptr %p, i32 16
  store i32 %trunc, ptr %gep, align 4
  %ashr = ashr i64 %shl, 32
  %trunc2 = trunc i64 %ashr to i32
  %gep2 = getelementptr i8, ptr %p, i32 20
  store i32 %trunc2, ptr %gep2, align 4
  ret void
}
