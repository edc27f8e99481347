; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: new undefined behaviour: memory access through a poison or undef pointer in loop-idiom ;; lshr select xor
; pass: loop-idiom
; defuse: shows code
; defuse: define argument
; defuse: hide lshr in select
; defuse: hide lshr in xor
; defuse: hide xor in select
; defuse: gate loop-idiom
; witness: %x=poison -> expected it returns; got memory access through a poison or undef pointer
; cause: The CRC loop becomes a table look-up without a freeze, so a poison input, which only made the result poison, becomes an address.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ %x, %entry ], [ %select, %loop ]
  %and = and i8 %phi2, 1
  %cmp = icmp ne i8 %and, 0
  %lshr = lshr i8 %phi2, 1
  %xor = xor i8 %lshr, -2
  %select = select i1 %cmp, i8 %xor, i8 %lshr
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %select
}
