; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14
; good: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: signed two-bit multiply by -2 taken for a doubling
; witness: x=1 -> 0; LLVM gives 1
; cause: A checked multiply by 2 becomes a checked sum, also in two bits, where that constant is -2.
; report: llvm/llvm-project#55644
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i2 %x) {
  %both = call { i2, i1 } @llvm.smul.with.overflow.i2(i2 %x, i2 -2)
  %over = extractvalue { i2, i1 } %both, 1
  %r = zext i1 %over to i32
  ret i32 %r
}

declare { i2, i1 } @llvm.smul.with.overflow.i2(i2, i2)
