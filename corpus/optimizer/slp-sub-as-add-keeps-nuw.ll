; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: a flag on add adds poison in slp-vectorizer ;; add store sub
; pass: slp-vectorizer
; defuse: shows code
; defuse: drop sub
; defuse: drop add
; defuse: hide sub in store
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=29805; a: 128 bytes of count 0 -> expected 00 00 6d 74 10 11 12 13; got poison poison 6d 74 10 11 12 13
; cause: A subtraction joins the other lane as an addition of the negated constant, and keeps nuw.
; report: llvm/llvm-project#209023
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) {
entry:
  %sub = sub nuw i16 -1, -1
  %add = add nuw i16 %x, 0
  %gep = getelementptr i16, ptr %p, i64 6
  store i16 %sub, ptr %gep, align 2
  %gep2 = getelementptr i16, ptr %p, i64 7
  store i16 %add, ptr %gep2, align 2
  ret void
}
