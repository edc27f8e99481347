; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16
; good: 17 18 19 20 21 22
; finding: llvm-wrong: unaligned volatile doubleword accessed with LDRD or STRD
; witness: p is a multiple of 4 -> it returns; LLVM's code faults
; cause: A volatile 64-bit access becomes LDRD or STRD whatever its alignment, and those fault below a word's.
; report: none found
; found: fuzzing
; confirmed: the assembly of LLVM 16 is one ldrd at p+3

target triple = "armv7a-unknown-linux-gnueabihf"

define i64 @f(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 3
  %v = load volatile i64, ptr %q, align 1
  ret i64 %v
}
