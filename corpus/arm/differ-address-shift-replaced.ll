; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv6-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: Go avoids an unsound rule of LLVM
; cause: Go selects `ldr v23f, [r0, vb69, lsr #1]` (LDRrs), LLVM `ldr v0df, [r0, v3ea, lsl #13]` (LDRrs); Go needs 2 integer instructions, LLVM 2
; acknowledged: Unsound step: LLVM overwrites the shift of an offset with that of a split multiplier.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define i32 @f(ptr %p, i32 %x) #0 {
entry:
  %mul = mul i32 %x, 243425280
  %lshr = lshr i32 %mul, 1
  %gep = getelementptr i8, ptr %p, i32 %lshr
  %load = load i32, ptr %gep, align 1
  ret i32 %load
}

attributes #0 = { "target-cpu"="arm1156t2-s" }
