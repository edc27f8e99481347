; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf -O1 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only LLVM selects: neither is cheaper
; cause: Go selects no such instruction, LLVM `ubfx vcb7, v076, #1, #2` (UBFX); Go needs 7 integer instructions, LLVM 7
; acknowledged: Even: LLVM folds the negated product into the compare.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i16 @f(i16 %x) {
entry:
  %ashr = ashr i16 %x, 1
  %xor = xor i16 -8, -1
  %and = and i16 %xor, %ashr
  %mul = mul i16 %and, -16384
  %sub = sub i16 0, %mul
  %cmp = icmp ne i16 %x, %sub
  %sub2 = sub i16 0, %mul
  %select = select i1 %cmp, i16 %and, i16 %sub2
  ret i16 %select
}
