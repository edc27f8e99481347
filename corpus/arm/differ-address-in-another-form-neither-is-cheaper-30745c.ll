; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7m-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address in another form: neither is cheaper
; cause: Go selects `ldrh vc28, [r0, #8]` (t2LDRHi12), LLVM `ldrb v937, [r0, #8]` (t2LDRBi12); Go needs 4 integer instructions, LLVM 4
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7m-unknown-none-eabi"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i32 8
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p, align 4
  %gep2 = getelementptr i8, ptr %p, i32 9
  %load2 = load i8, ptr %gep2, align 1
  %gep3 = getelementptr i8, ptr %p, i32 1
  store i8 %load2, ptr %gep3, align 1
  %gep4 = getelementptr i8, ptr %p, i32 10
  %load3 = load i8, ptr %gep4, align 1
  %gep5 = getelementptr i8, ptr %p, i32 2
  store i8 %load3, ptr %gep5, align 2
  ret void
}
