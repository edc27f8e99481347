; format: 1
; RUN: opt -passes=loop-interchange -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in loop-interchange ;; add icmp mul phi
; pass: loop-interchange
; defuse: shows code
; defuse: hide mul in phi
; defuse: hide phi in mul
; defuse: hide add in icmp
; defuse: gate loop-interchange
; witness: %p=&a[0], %x=103; a: 8 bytes of count 0, a[0..]=00 01 02 03 04 -> expected 81; got -31
; bug: interchange-select-as-reduction

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %bb ]
  %phi2 = phi i8 [ 1, %entry ], [ %mul, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi4 = phi i8 [ %phi2, %loop ], [ %mul, %loop2 ]
  %gep = getelementptr i32, ptr %p, i8 %phi3
  %load = load i8, ptr %gep, align 4
  %mul = mul i8 %phi4, %x
  %add = add i8 %phi3, 1
  %cmp = icmp eq i8 %add, 2
  br i1 %cmp, label %bb, label %loop2

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp sge i8 %add2, 4
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %phi2
}
