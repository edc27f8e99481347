; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: poison appeared in loop-idiom ;; lshr select xor
; pass: loop-idiom
; defuse: shows code
; defuse: hide lshr in select
; defuse: hide lshr in xor
; defuse: hide xor in select
; defuse: gate loop-idiom
; witness: no arguments -> expected false; got poison
; cause: When a CRC loop becomes a table look-up, its old state is replaced by poison, although a value made from it is used after the loop.
; report: llvm/llvm-project#213080
; found: fuzzing
; confirmed: the output returns a compare of poison
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %and = and i8 %phi2, 1
  %cmp = icmp ne i8 %and, 0
  %lshr = lshr i8 %phi2, 1
  %xor = xor i8 %lshr, 0
  %select = select i1 %cmp, i8 %xor, i8 %lshr
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  %phi3 = phi i8 [ %select, %loop ]
  ret i1 %cmp
}
