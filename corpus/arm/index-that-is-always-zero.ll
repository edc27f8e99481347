; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address that only Go selects: neither is cheaper
; cause: Go selects `ldrb veeb, [r0]` (t2LDRBi12), LLVM no such instruction; Go needs 4 integer instructions, LLVM 4
; acknowledged: Model behind: LLVM sees that the index is zero, and so loads once.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-linux-gnueabihf"

define i32 @f(ptr %p, i32 %x) {
entry:
  %and = and i32 %x, -1024
  %shl = shl i32 %and, 22
  %gep = getelementptr i8, ptr %p, i32 %shl
  %load = load i7, ptr %gep, align 1
  %load2 = load i7, ptr %p, align 1
  %sext = sext i7 %load2 to i32
  br label %exit

exit:
  store i7 %load, ptr %p, align 4
  ret i32 %sext
}
