; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: value changed in scalarizer ;; extractelement
; pass: scalarizer
; defuse: shows code
; defuse: avoid odd/vector/extractelement
; defuse: gate scalarizer
; witness: %x=<-128, -67, -10, -98, 0>, %x2=0 -> expected -128; got 0
; cause: A variable lane index is compared with each lane number in its own type, in which the later ones wrap.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<5 x i8> %x, i2 %x2) {
entry:
  %extract = extractelement <5 x i8> %x, i2 %x2
  ret i8 %extract
}
