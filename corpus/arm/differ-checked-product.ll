; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract with other operands: Go is cheaper
; cause: Go selects `ubfx v654, r0, #1, #7` (UBFX), LLVM `ubfx v654, v8c6, #1, #24` (UBFX); Go needs 4 integer instructions, LLVM 7
; acknowledged: Missed optimization: a checked product by a power of two needs no multiply or extension.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-none-eabi"

define i8 @f(i8 %x) {
entry:
  %call = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 -128)
  %extract = extractvalue { i8, i1 } %call, 0
  %extract2 = extractvalue { i8, i1 } %call, 1
  %sext = sext i1 %extract2 to i8
  %add = add i8 %sext, %extract
  ret i8 %add
}

declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8)
