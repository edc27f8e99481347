; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19
; good: 20 21 22
; finding: llvm-wrong: nsw kept on a user of a load that is now masked
; witness: p holds -1 -> returns -65536; LLVM says poison
; cause: A load of which only low bits are used is masked at once, and a shl nsw that relied on its sign bits keeps the flag.
; report: llvm/llvm-project#118172
; found: upstream
; confirmed: the output shifts the masked value with nsw, and 65535 << 16 overflows

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  %low = and i32 %v, 65535
  store i32 %low, ptr %q
  %high = shl nsw i32 %v, 16
  ret i32 %high
}
