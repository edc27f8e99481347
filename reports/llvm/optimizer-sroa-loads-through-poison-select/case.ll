; format: 1
; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: new undefined behaviour: memory access through a poison or undef pointer in sroa ;; alloca load select
; pass: sroa
; defuse: shows code
; defuse: define argument
; defuse: hide select in select
; defuse: hide alloca in select
; defuse: hide select in load
; defuse: gate sroa
; witness: %c=poison, %c2=true -> expected it returns; got memory access through a poison or undef pointer
; cause: A load through a select is speculated on both arms, although one arm is a select whose condition may be poison.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c, i1 %c2) {
entry:
  %alloca = alloca i16
  %alloca2 = alloca i16
  %alloca3 = alloca i16
  store volatile i8 0, ptr %alloca
  %select = select i1 %c, ptr %alloca3, ptr %alloca
  %select2 = select i1 %c2, ptr %alloca2, ptr %select
  %load = load i8, ptr %select2
  ret void
}
