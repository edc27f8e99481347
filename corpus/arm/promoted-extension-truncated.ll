; format: 1
; RUN: llc < %s
; component: arm
; kind: crash
; bad: 16 17 18
; good: 13 14 15 19 20 21 22
; finding: llvm-crash: DestTy too big for Trunc
; cause: Type promotion truncates the operand of a zero extension to a type that is wider than it.
; report: llvm/llvm-project#86941
; found: fuzzing
; confirmed: llc alone stops in its own verifier

target triple = "armv7a-unknown-linux-gnueabihf"

define i1 @f(i8 zeroext %x) {
  %wide = zext i8 %x to i16
  %byte = trunc i16 %wide to i8
  %odd = zext i8 %byte to i9
  %r = icmp ugt i9 %odd, 5
  ret i1 %r
}
