; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand in another form: LLVM is cheaper
; cause: Go selects `mov v4dc, v1ac, asr #7` (MOVsi), LLVM `mvn v4dc, v0ad, asr #7` (MVNsi); Go needs 3 integer instructions, LLVM 2
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i8 @f(i8 %x) {
entry:
  %cmp = icmp sgt i8 %x, -1
  %select = select i1 %cmp, i8 -1, i8 0
  ret i8 %select
}
