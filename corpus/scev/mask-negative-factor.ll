; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19
; good: 20 21 22
; finding: llvm-wrong: mask of a product keeps its flags when it shifts a negative factor
; witness: x=-4 -> %small is 31 (returns 0); LLVM says (127 * (%x /u 8))<nuw><nsw>
; cause: An and with low zero bits shifts the constant factor of a product right without its sign, and keeps the flags.
; report: llvm/llvm-project#135531
; found: upstream
; confirmed: by reading the output of opt: 127 * 31 does not fit in i8

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) {
  %small = lshr i8 %x, 3
  %scaled = mul i8 %small, -2
  %field = and i8 %scaled, 56
  ret i8 %field
}
