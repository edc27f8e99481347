; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14
; good: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: funnel shift of an odd width reads junk above its amount
; witness: x=1 y=0 n=0 with bit 12 of its register set -> 0; LLVM gives 256
; cause: When a funnel shift is widened, its amount is reduced modulo the width without first being zero-extended.
; report: llvm/llvm-project#55296
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define i12 @f(i12 %x, i12 %y, i12 %n) {
  %r = call i12 @llvm.fshr.i12(i12 %x, i12 %y, i12 %n)
  ret i12 %r
}

declare i12 @llvm.fshr.i12(i12, i12, i12)
