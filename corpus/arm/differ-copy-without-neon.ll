; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address that only LLVM selects: Go is cheaper
; cause: Go selects no such instruction, LLVM `ldr vea1, [r0]` (LDRi12); Go needs 0 integer instructions, LLVM 8
; acknowledged: Even: Go copies with NEON, which Debian's build does not give ARMv7-A by default.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define void @f(ptr %p, ptr %p2) {
entry:
  call void @llvm.memmove.p0.p0.i32(ptr align 1 %p2, ptr align 1 %p, i32 16, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
