; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; extractelement
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/extractelement
; defuse: gate required
; witness: %p=&a[0]; a: 16 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e, at 0x6001aff0 -> expected the result is 0x4030; got the result is 0x40302
; cause: A load of a vector whose lanes straddle bytes, and whose length is no power of two, is cut into pieces at whole bytes.
; report: none found
; found: fuzzing
; confirmed: lane 1 is read from bit 16, and not from bit 20
; since: 2026-12-30

target triple = "x86_64-unknown-linux-gnu"

define i20 @f(ptr %p) {
entry:
  %load = load <6 x i20>, ptr %p
  %extract = extractelement <6 x i20> %load, i32 1
  ret i20 %extract
}
