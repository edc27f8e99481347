; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 14
; good: 13 15 16 17 18 19 20 21 22
; finding: llvm-wrong: narrow wrapping sum compared with a wrongly extended constant
; witness: no input -> true; LLVM gives false
; cause: Type promotion sign-extends the wrong constants around a narrow sum that may wrap and feeds an unsigned comparison.
; report: llvm/llvm-project#55342
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define i1 @f() {
  %d = sub i16 -900, 0
  %r = icmp ugt i16 -5, %d
  ret i1 %r
}
