; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: operand in another form: Go is cheaper
; cause: Go selects `add v4dc, =-1, v8c6, lsr #7` (t2ADDrs), LLVM `mov v4dc, v1ac, asr #7` (t2ASRri); Go needs 2 integer instructions, LLVM 3
; acknowledged: Missed optimization: the complement is not needed: the result is the top bit less one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i8 @f(i8 %x) {
entry:
  %xor = xor i8 %x, -1
  %lshr = lshr i8 %xor, 7
  %sub = sub i8 0, %lshr
  ret i8 %sub
}
