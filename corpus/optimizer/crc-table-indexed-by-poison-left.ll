; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: new undefined behaviour: memory access through a poison or undef pointer in loop-idiom ;; select shl xor
; pass: loop-idiom
; bug: optimizer/crc-table-indexed-by-poison
; defuse: shows code
; defuse: define argument
; defuse: hide shl in select
; defuse: hide shl in xor
; defuse: hide xor in select
; defuse: gate loop-idiom
; witness: %x=poison -> expected it returns; got memory access through a poison or undef pointer
; cause: The CRC loop becomes a table look-up without a freeze, so a poison input, which only made the result poison, becomes an address.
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
  %cmp = icmp slt i8 %phi2, 0
  %shl = shl i8 %phi2, 1
  %xor = xor i8 %shl, 9
  %select = select i1 %cmp, i8 %xor, i8 %shl
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %add, 8
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %select
}
