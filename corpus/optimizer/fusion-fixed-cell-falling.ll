; format: 1
; RUN: opt -passes=loop-fusion -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-fusion ;; icmp phi sub
; pass: loop-fusion
; bug: fusion-fixed-cell
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide load in store
; defuse: gate loop-fusion
; witness: %p=&a[128], %p2=&b[128]; a: 256 bytes of count 3196, a[128..]=b8; b: 256 bytes of noise 1643 -> expected b8 4f 6e c8 5a 45 ef 2f; got 00 4f 6e c8 5a 45 ef 2f

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr noalias %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 7, %entry ], [ %add, %loop ]
  %load = load i8, ptr %p, align 2
  store i8 %load, ptr %p2, align 2
  %add = add i8 %phi, -1
  %cmp = icmp sle i8 %add, 0
  br i1 %cmp, label %loop2, label %loop

loop2:
  %phi2 = phi i8 [ %sub, %loop2 ], [ 7, %loop ]
  store i8 0, ptr %p, align 2
  %sub = sub i8 %phi2, 1
  %cmp2 = icmp sle i8 %sub, 0
  br i1 %cmp2, label %exit, label %loop2

exit:
  ret void
}
