; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=armv7a-unknown-linux-gnueabihf -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract in another form: Go is cheaper
; cause: Go selects `ubfx ve94, r1, #1, #1` (UBFX), LLVM `sbfx v73b, r1, #0, #2` (SBFX); Go needs 2 integer instructions, LLVM 4
; acknowledged: Missed optimization: a test of the top bit of a narrow value becomes a compare and a move, where one UBFX would do.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(ptr %p, i2 %x) {
entry:
  %zext = zext i2 %x to i8
  %cmp = icmp ugt i8 %zext, 1
  %zext2 = zext i1 %cmp to i8
  store i8 %zext2, ptr %p, align 4
  ret void
}
