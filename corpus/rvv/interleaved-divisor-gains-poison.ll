; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64 < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in interleaved-access ;; load shufflevector udiv
; pass: interleaved-access
; defuse: shows code
; defuse: hide udiv in vector/shufflevector
; defuse: hide load in vector/udiv
; defuse: hide constant in vector/udiv
; defuse: avoid odd/vector/udiv
; defuse: avoid odd/vector/shufflevector
; defuse: gate interleaved-access
; witness: %p=&a[0]; a: 32 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13, at 0x6001afe0 -> expected lane 1 of the result is 0x7; got lane 1 of the result is 0xa9
; cause: The interleaved-access pass moves a shuffle with a poison lane above a remainder, whose divisor is then poison.
; report: none found
; found: fuzzing
; confirmed: the output divides by a shuffle with a poison lane
; since: 2026-12-31

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <3 x i8> @f(ptr %p) {
entry:
  %load = load <20 x i8>, ptr %p, align 16
  %srem = srem <20 x i8> %load, splat (i8 100)
  %shuffle = shufflevector <20 x i8> %srem, <20 x i8> poison, <3 x i32> <i32 poison, i32 7, i32 12>
  ret <3 x i8> %shuffle
}
