; format: 1
; RUN: llc -O3 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: wrong machine code ;; and icmp lshr
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide and in icmp
; defuse: hide lshr in icmp
; defuse: hide argument in and
; defuse: avoid odd/and
; defuse: avoid odd/lshr
; defuse: gate required
; witness: %x=10 -> expected the result is 0x1; got the result is 0x0
; cause: A compare of a value's low bits with its high ones becomes a compare with a rotation, though the width is no multiple of the piece.
; report: llvm/llvm-project#220542
; found: rediscovered
; confirmed: for 0b01010 both pieces are 0, and the code returns false

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i5 %x) {
entry:
  %lshr = lshr i5 %x, 4
  %and = and i5 %x, 1
  %cmp = icmp eq i5 %lshr, %and
  ret i1 %cmp
}
