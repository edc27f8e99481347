; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slp-vectorizer ;; add and sub
; pass: slp-vectorizer
; bug: optimizer/slp-left-identity-kept
; defuse: shows code
; defuse: tame sub
; defuse: hide and in add
; defuse: hide sub in add
; defuse: gate slp-vectorizer
; witness: no arguments -> expected 1; got 0
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %sub = sub i8 1, 0
  %and = and i8 0, 0
  %and2 = and i8 0, 0
  %add = add i8 %sub, %and
  %add2 = add i8 %add, %and2
  %add3 = add i8 %add2, 0
  ret i8 %add3
}
