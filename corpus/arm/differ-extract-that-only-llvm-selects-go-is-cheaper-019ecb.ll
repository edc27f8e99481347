; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only LLVM selects: Go is cheaper
; cause: Go selects no such instruction, LLVM `sbfx v0c6, r0, #0, #2` (SBFX); Go needs 2 integer instructions, LLVM 3
; acknowledged: Missed optimization: the sign extension is not needed under the clamp.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i16 @f(i2 %x) {
entry:
  %sext = sext i2 %x to i16
  %call = call i16 @llvm.smax.i16(i16 %sext, i16 0)
  %call2 = call i16 @llvm.umin.i16(i16 %call, i16 127)
  ret i16 %call2
}

declare i16 @llvm.smax.i16(i16, i16)

declare i16 @llvm.umin.i16(i16, i16)
