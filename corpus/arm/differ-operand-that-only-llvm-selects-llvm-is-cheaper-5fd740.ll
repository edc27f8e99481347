; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-linux-gnueabihf -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand that only LLVM selects: LLVM is cheaper
; cause: Go selects no such instruction, LLVM `mov v4dc, ve8d, asr #31` (t2ASRri); Go needs 7 integer instructions, LLVM 6
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-linux-gnueabihf"

define void @f(ptr %p, i128 %x) {
entry:
  %cmp = icmp sgt i128 0, %x
  %select = select i1 %cmp, i128 -1, i128 0
  store i128 %select, ptr %p, align 16
  ret void
}
