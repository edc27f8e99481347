; format: 1
; RUN: opt -passes=loop-reduce -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-reduce
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on icmp adds poison in loop-reduce ;; icmp phi sub
; pass: loop-reduce
; defuse: shows code
; defuse: drop icmp
; defuse: hide phi in sub
; defuse: hide sub in icmp
; defuse: gate loop-reduce
; witness: %x=0 -> expected it returns; got branch on poison or undef
; bug: scev/lsr-keeps-samesign

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  %sub = sub i8 %x, %phi
  %cmp = icmp samesign eq i8 %sub, 1
  br i1 %cmp, label %exit, label %bb

bb:
  %add = add i8 %phi, 1
  br i1 true, label %exit, label %loop

exit:
  ret void
}
