; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in simplifycfg
; pass: simplifycfg
; defuse: shows code
; defuse: hide constant in ret
; defuse: gate simplifycfg
; witness: %x=-1 -> expected it returns; got poison or undef where noundef is promised
; bug: switch-table-one-entry-short

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i5 %x) {
entry:
  switch i5 %x, label %exit [
    i5 0, label %exit2
    i5 1, label %exit2
    i5 3, label %exit2
  ]

exit:
  ret i1 false

exit2:
  ret i1 true
}
