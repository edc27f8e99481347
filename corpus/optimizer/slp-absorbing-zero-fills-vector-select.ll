; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; and or sub xor
; pass: slp-vectorizer
; bug: optimizer/slp-absorbing-zero-fills-vector
; defuse: shows code
; defuse: tame or
; defuse: hide and in sub
; defuse: hide and in xor
; defuse: gate slp-vectorizer
; witness: no arguments -> expected 1; got 0
; cause: A lane such as add 0, x is rewritten as the mul or and of its neighbours, but keeps its 0 where that has another identity.
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f() {
entry:
  %cmp = icmp ult i32 0, 0
  %and = and i32 0, 0
  %sub = sub i32 %and, 0
  %select = select i1 %cmp, i32 %sub, i32 0
  %and2 = and i32 %select, 0
  %cmp2 = icmp ult i32 0, 1
  %or = or i32 1, 0
  %sub2 = sub i32 %or, 0
  %select2 = select i1 %cmp2, i32 %sub2, i32 0
  %and3 = and i32 -1, %select2
  %and4 = and i32 0, 0
  %xor = xor i32 0, %and2
  %xor2 = xor i32 %xor, %and3
  %xor3 = xor i32 %xor2, %and4
  ret i32 %xor3
}
