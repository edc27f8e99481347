; format: 1
; RUN: opt -passes='loop-mssa(licm)' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: loop-mssa(licm)
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on icmp adds poison in licm ;; add icmp
; pass: licm
; bug: optimizer/licm-keeps-samesign
; defuse: shows code
; defuse: drop add
; defuse: drop icmp
; defuse: hide add in icmp
; defuse: gate licm
; witness: no arguments -> expected it returns; got branch on poison or undef

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %bb ]
  %add = add nsw i8 %phi, 1
  %cmp = icmp samesign slt i8 %add, 0
  br i1 %cmp, label %bb, label %bb

bb:
  br i1 false, label %loop, label %exit

exit:
  ret void
}
