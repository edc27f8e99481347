; format: 1
; RUN: llc < %s
; component: arm
; kind: crash
; bad: 13 14
; good: 15 16 17 18 19 20 21 22
; finding: llvm-crash: Type too small for ZExt
; cause: Type promotion turns a truncation of a value wider than a register into a mask, and leaves the result wide.
; report: llvm/llvm-project#58843
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define i1 @f(i16 zeroext %x) {
  %wide = zext i16 %x to i64
  %cut = trunc i64 %wide to i5
  %back = zext i5 %cut to i16
  %r = icmp ne i16 %back, 0
  ret i1 %r
}
