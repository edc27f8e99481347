; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: new undefined behaviour: memory access through a poison or undef pointer in loop-idiom ;; select shl xor
; pass: loop-idiom
; defuse: shows code
; defuse: hide shl in select
; defuse: hide shl in xor
; defuse: hide xor in select
; defuse: gate loop-idiom
; witness: no arguments -> expected it returns; got memory access through a poison or undef pointer
; cause: For a CRC whose data is narrower than its state, the table index is computed with a shift that is too large, and is poison.
; report: llvm/llvm-project#207231
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i16 [ 0, %entry ], [ %select, %loop ]
  %phi3 = phi i8 [ 0, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi3, 1
  %zext = zext i8 %phi3 to i16
  %xor = xor i16 %phi2, %zext
  %cmp = icmp slt i16 %xor, 0
  %shl2 = shl i16 %phi2, 1
  %xor2 = xor i16 %shl2, 0
  %select = select i1 %cmp, i16 %xor2, i16 %shl2
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i16 %select
}
