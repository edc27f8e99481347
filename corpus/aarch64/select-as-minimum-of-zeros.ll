; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fcmp select zeros
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nsz
; defuse: hide fcmp in half/select
; defuse: hide constant in half/fcmp
; defuse: hide constant in half/select
; defuse: avoid half/fcmp
; defuse: avoid half/select
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 80 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: A select on a comparison with a zero becomes fminnm, which tells the two zeros apart where the comparison does not.
; report: llvm/llvm-project#93414
; found: fuzzing
; confirmed: the assembly has fminnm with -0, and the select gives +0 for +0
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %cmp = fcmp ugt half 0xH0000, 0xH8000
  %select = select i1 %cmp, half 0xH8000, half 0xH0000
  store half %select, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+sve2" }
