; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only Go selects: LLVM is cheaper
; cause: Go selects `ubfx vedd, r0, #25, #1` (t2UBFX), LLVM no such instruction; Go needs 4 integer instructions, LLVM 3
; acknowledged: Model behind: LLVM needs one instruction less to rotate an i26 whose top bit is also stored.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-linux-gnueabihf"

define i26 @f(i26 %x, ptr %p) {
entry:
  %add = add i26 %x, %x
  %lshr = lshr i26 %x, 25
  store i26 %lshr, ptr %p, align 4
  %or = or i26 %add, %lshr
  ret i26 %or
}
