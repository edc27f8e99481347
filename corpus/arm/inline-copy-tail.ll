; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address that only LLVM selects: neither is cheaper
; cause: Go selects no such instruction, LLVM `ldrb ?, [?]` (LDRBi12); Go needs 2 integer instructions, LLVM 2
; acknowledged: Model behind: LLVM copies the last byte of an inlined memcpy alone.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define void @f(ptr %p, ptr %p2) {
entry:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p, ptr align 4 %p2, i32 21, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
