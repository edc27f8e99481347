; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address that only Go selects: LLVM is cheaper
; cause: Go selects `ldrb v783, [r0, #16]` (t2LDRBi12), LLVM no such instruction; Go needs 2 integer instructions, LLVM 0
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define void @f(ptr %p, ptr %p2) {
entry:
  call void @llvm.memmove.p0.p0.i32(ptr align 8 %p2, ptr align 8 %p, i32 17, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
