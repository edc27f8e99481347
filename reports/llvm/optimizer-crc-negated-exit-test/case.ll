; format: 1
; RUN: opt -passes=loop-idiom -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: SIGSEGV at HashRecognize::recognizeCRC in loop
; pass: loop
; defuse: shows crash
; defuse: crash SIGSEGV at HashRecognize::recognizeCRC in loop
; cause: The CRC recognizer dies on a loop whose exit condition is the negation of a comparison.
; report: llvm/llvm-project#211895
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %cmp = icmp slt i8 %phi2, 0
  %shl = shl i8 %phi2, 1
  %xor = xor i8 %shl, 0
  %select = select i1 %cmp, i8 %xor, i8 %shl
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %add, 8
  %xor2 = xor i1 %cmp2, true
  br i1 %xor2, label %exit, label %loop

exit:
  ret i8 %select
}
