; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in loop-idiom ;; select shl xor
; pass: loop-idiom
; defuse: shows code
; defuse: hide shl in select
; defuse: hide shl in xor
; defuse: hide xor in select
; defuse: gate loop-idiom
; witness: %x=7 -> expected -2; got 0
; cause: A CRC narrower than a byte is used as a table index without being moved up to the byte's top bits.
; report: llvm/llvm-project#213040
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i2 @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i2 [ 0, %entry ], [ %select, %loop ]
  %phi3 = phi i8 [ %x, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi3, 1
  %trunc = trunc i8 %phi3 to i2
  %xor = xor i2 %phi2, %trunc
  %cmp = icmp slt i2 %xor, 0
  %shl2 = shl i2 %phi2, 1
  %xor2 = xor i2 %shl2, -1
  %select = select i1 %cmp, i2 %xor2, i2 %shl2
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %add, 8
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i2 %select
}
