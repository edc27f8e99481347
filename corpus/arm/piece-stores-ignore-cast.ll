; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18
; good: 19 20 21 22
; finding: llvm-wrong: stores merged although a cast changes one of the pieces
; witness: x=0xffffffff -> p+2 holds 0x07ff; LLVM stores 0xffff
; cause: Stores of the pieces of one value are merged through every cast, also one that cuts off bits of a piece.
; report: llvm/llvm-project#90936
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(ptr %p, i32 %x) {
  %low = trunc i32 %x to i16
  store i16 %low, ptr %p, align 4
  %cut = trunc i32 %x to i27
  %moved = lshr i27 %cut, 16
  %high = trunc i27 %moved to i16
  %q = getelementptr i8, ptr %p, i32 2
  store i16 %high, ptr %q, align 2
  ret void
}
