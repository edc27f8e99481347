; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv8a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address with other operands: neither is cheaper
; cause: Go selects `ldr vb83, [r0, #16]` (t2LDRi12), LLVM `ldr ?, [?]` (t2LDRi12); Go needs 2 integer instructions, LLVM 2
; acknowledged: Even: LLVM takes the last word of a copy from the address that VLD1 has advanced.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8a-unknown-none-eabi"

define void @f(ptr %p, ptr %p2) {
entry:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p2, ptr align 4 %p, i32 20, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
