; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address in another form: Go is cheaper
; cause: Go selects `ldr vea1, [r0]` (LDRi12), LLVM `ldrh v1f1, [r0]` (LDRH); Go needs 5 integer instructions, LLVM 6
; acknowledged: Missed optimization: two halfword copies that cross could be one load, a rotation and one store.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i32 2
  %load = load i16, ptr %gep, align 2
  %load2 = load i16, ptr %p, align 4
  %gep2 = getelementptr i8, ptr %p, i32 -1
  %load3 = load i16, ptr %gep2, align 2
  %gep3 = getelementptr i8, ptr %p, i32 18
  store i16 %load, ptr %gep3, align 1
  %gep4 = getelementptr i8, ptr %p, i32 20
  store i16 %load2, ptr %gep4, align 1
  %gep5 = getelementptr i8, ptr %p, i32 16
  store i16 %load3, ptr %gep5, align 1
  ret void
}
