; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; and insertelement or
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide and in vector/insertelement
; defuse: hide or in vector/insertelement
; defuse: hide constant in and
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 1 bytes of count 0 -> expected 01; got 00
; bug: slp-left-identity-kept

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %or = or i1 true, false
  %and = and i1 true, false
  %insert = insertelement <2 x i1> zeroinitializer, i1 %or, i64 0
  %insert2 = insertelement <2 x i1> %insert, i1 %and, i64 1
  store <2 x i1> %insert2, ptr %p, align 1
  ret void
}
