; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in scalarizer ;; extractelement; avoid scalarizer vector
; pass: scalarizer
; defuse: shows code
; defuse: avoid vector/extractelement
; defuse: gate scalarizer
; witness: %c=false -> expected 0; got 2
; bug: scalarizer-narrow-lane-index

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i1 %c) {
entry:
  %extract = extractelement <4 x i8> <i8 0, i8 1, i8 2, i8 3>, i1 %c
  ret i8 %extract
}
