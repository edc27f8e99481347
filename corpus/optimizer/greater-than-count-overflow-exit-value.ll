; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O2>
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in indvars ;; add phi
; pass: indvars
; defuse: shows code
; defuse: drop add
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate indvars
; witness: %x=0xc566fcfd -> expected 0xc0000011; got 0x7fffffff
; bug: scev/greater-than-count-overflow

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(i32 %x) {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 2147483647, %entry ], [ %add, %loop ]
  %cmp = icmp sle i32 %phi, %x
  %add = add nsw i32 %phi, -1610612727
  br i1 %cmp, label %exit, label %loop

exit:
  ret i32 %phi
}
