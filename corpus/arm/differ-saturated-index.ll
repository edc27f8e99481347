; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address with other operands: LLVM is cheaper
; cause: Go selects `strb =0, [vf98, #-1]` (STRBi12), LLVM `strb =0, [vd25, #-3]` (STRBi12); Go needs 6 integer instructions, LLVM 5
; acknowledged: Model behind: LLVM folds the decrement of a saturating difference into the offset.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define void @f(ptr %p, i32 %x) {
entry:
  %call = call i32 @llvm.usub.sat.i32(i32 1, i32 %x)
  %sub = sub i32 %call, 1
  %trunc = trunc i32 %sub to i8
  %gep = getelementptr i8, ptr %p, i32 -1
  %gep2 = getelementptr i16, ptr %gep, i8 %trunc
  store i8 0, ptr %gep2, align 1
  ret void
}

declare i32 @llvm.usub.sat.i32(i32, i32)
