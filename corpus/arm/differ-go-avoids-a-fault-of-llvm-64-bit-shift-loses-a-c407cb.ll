; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: Go avoids a fault of LLVM: 64-bit shift loses a half when its amount folds to zero
; cause: Go selects `mov vedd, v8c6, lsr =32` (MOVsr), LLVM no such instruction; Go needs 5 integer instructions, LLVM 3
; acknowledged: Unsound step: docs/arm.md lists the hazard.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i64 @f(i8 %x) {
entry:
  %zext = zext i8 %x to i64
  %zext2 = zext i8 %x to i64
  %sext = sext i8 %x to i64
  %sub = sub i64 %zext2, %sext
  %trunc = trunc i64 %sub to i8
  %zext3 = zext i8 %trunc to i64
  %add = add i64 %zext3, 32
  %ashr = ashr i64 %zext, %add
  ret i64 %ashr
}
