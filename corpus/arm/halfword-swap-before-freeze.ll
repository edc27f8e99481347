; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv7a-unknown-none-eabi < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: extract that only LLVM selects: Go is cheaper
; cause: Go selects no such instruction, LLVM `ubfx v0fa, r0, #8, #8` (t2UBFX); Go needs 5 integer instructions, LLVM 9
; acknowledged: Missed optimization: a swap of the bytes of each half does not become REV16.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define void @f(i32 %x, ptr %p, ptr %p2) #0 {
entry:
  %shl = shl i32 %x, 8
  %and = and i32 %shl, 65280
  %lshr = lshr i32 %x, 8
  %and2 = and i32 %lshr, 255
  %or = or i32 %and2, %and
  %and3 = and i32 %shl, -16777216
  %and4 = and i32 %lshr, 16711680
  %or2 = or i32 %and3, %and4
  %or3 = or i32 %or, %or2
  %load = load i8, ptr %p, align 2
  %freeze = freeze i8 %load
  %zext = zext i8 %freeze to i32
  store i32 %or3, ptr %p, align 4
  store i32 %zext, ptr %p2, align 4
  ret void
}

attributes #0 = { "target-cpu"="swift" }
