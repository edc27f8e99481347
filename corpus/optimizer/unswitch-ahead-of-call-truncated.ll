; format: 1
; RUN: opt -passes='loop-mssa(simple-loop-unswitch<nontrivial>)' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-mssa(simple-loop-unswitch<nontrivial>)
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in simple-loop-unswitch ;; trunc
; pass: simple-loop-unswitch
; defuse: shows code
; defuse: define argument
; defuse: hide argument in trunc
; defuse: hide trunc in br
; defuse: gate simple-loop-unswitch
; witness: %x=poison; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; bug: unswitch-ahead-of-call-not-frozen

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i16 %x) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  %trunc = trunc i16 %x to i1
  br i1 %trunc, label %exit, label %bb

exit:
  ret i1 false

bb:
  br label %loop
}

declare void @unknown.effect()
