; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv8a-unknown-linux-gnueabihf -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address in another form: LLVM is cheaper
; cause: Go selects `ldr vea1, [r0], #-1` (t2LDR_POST), LLVM `ldr vea1, [r0]` (t2LDRi12); Go needs 5 integer instructions, LLVM 4
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8a-unknown-linux-gnueabihf"

define i32 @f(ptr %p) {
entry:
  %load = load i32, ptr %p, align 1
  %cmp = icmp ne i32 %load, 0
  %gep = getelementptr i8, ptr %p, i32 1
  %load2 = load i32, ptr %gep, align 1
  %gep2 = getelementptr i8, ptr %p, i32 -1
  %load3 = load i32, ptr %gep2, align 1
  %select = select i1 %cmp, i32 %load2, i32 %load3
  ret i32 %select
}
