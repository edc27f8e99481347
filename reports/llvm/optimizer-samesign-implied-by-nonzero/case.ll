; format: 1
; RUN: opt -passes=instsimplify -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: value changed in instsimplify ;; add icmp store
; pass: instsimplify
; defuse: shows code
; defuse: drop add
; defuse: drop icmp
; defuse: hide add in icmp
; defuse: gate instsimplify
; witness: %x=-1, %p=&a[128]; a: 256 bytes of count 565 -> expected ff 00 01 02 03 04 05 06; got 00 00 01 02 03 04 05 06
; cause: From x != 0, the comparison samesign sge of x + 1 with 1 is folded to true, although it is false for -1.
; report: none found
; found: fuzzing
; confirmed: the output branches on true
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  %cmp = icmp ne i8 0, %x
  br i1 %cmp, label %bb, label %exit2

bb:
  %add = add nsw i8 1, %x
  %cmp2 = icmp samesign sge i8 %add, 1
  br i1 %cmp2, label %exit, label %exit2

exit:
  store i8 0, ptr %p, align 4
  ret void

exit2:
  ret void
}
