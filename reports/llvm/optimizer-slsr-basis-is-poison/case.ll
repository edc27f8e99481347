; format: 1
; RUN: opt -passes=slsr -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: poison appeared in slsr ;; add mul shl
; pass: slsr
; defuse: shows code
; defuse: hide mul in add
; defuse: hide shl in add
; defuse: hide argument in mul
; defuse: gate slsr
; witness: %x=-80 -> expected 0; got poison
; cause: A sum is rewritten from an earlier one that is poison, since its shift is out of range.
; report: perhaps llvm/llvm-project#162930
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) {
entry:
  %shl = shl i8 %x, -1
  %add = add i8 %x, %shl
  %mul = mul i8 %x, -1
  %add2 = add i8 %x, %mul
  ret i8 %add2
}
