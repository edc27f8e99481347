; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract with other operands: LLVM is cheaper
; cause: Go selects `sbfx v0c6, v22a, #0, #2` (SBFX), LLVM `sbfx v0c6, vc5e, #0, #2` (SBFX); Go needs 9 integer instructions, LLVM 8
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define void @f(i2 %x, ptr %p) #0 {
entry:
  %ashr = ashr i2 1, %x
  %cmp = icmp sle i2 %ashr, %x
  %sub = sub i2 %x, %ashr
  %sub2 = sub i2 %ashr, %x
  %select = select i1 %cmp, i2 %sub, i2 %sub2
  %sext = sext i2 %select to i8
  store i8 %sext, ptr %p, align 1
  ret void
}

attributes #0 = { "target-cpu"="swift" }
