; format: 1
; RUN: opt -passes=load-store-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: value changed in load-store-vectorizer ;; add zext
; pass: load-store-vectorizer
; defuse: shows code
; defuse: tame add
; defuse: drop add
; defuse: hide add in zext
; defuse: gate load-store-vectorizer
; witness: %p=&a[0], %x=2; a: 128 bytes of count 0, a[3..]=03 04 05 06 07 08 -> expected 3; got 9
; cause: Two loads are taken for neighbours because their indices differ by one, although their getelementptrs have different element types.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  %add = add i8 %x, 1
  %sext = sext i8 %add to i16
  %gep = getelementptr i8, ptr %p, i16 %sext
  %load = load i8, ptr %gep
  %add2 = add nsw i8 %x, 0
  %sext2 = sext i8 %add2 to i16
  %gep2 = getelementptr i32, ptr %p, i16 %sext2
  %load2 = load i8, ptr %gep2
  ret i8 %load
}
