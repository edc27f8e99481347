; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: poison appeared in slp-vectorizer ;; insertelement mul shl
; pass: slp-vectorizer
; bug: slp-left-identity-one
; defuse: shows code
; defuse: tame mul
; defuse: hide mul in vector/insertelement
; defuse: hide shl in vector/insertelement
; defuse: gate slp-vectorizer
; witness: no arguments -> expected <8, 0>; got <poison, 0>
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i8> @f() {
entry:
  %shl = shl i8 1, 3
  %mul = mul i8 1, %shl
  %shl2 = shl i8 0, 0
  %insert = insertelement <2 x i8> zeroinitializer, i8 %mul, i64 0
  %insert2 = insertelement <2 x i8> %insert, i8 %shl2, i64 1
  ret <2 x i8> %insert2
}
