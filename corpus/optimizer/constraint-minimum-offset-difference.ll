; format: 1
; RUN: opt -passes=constraint-elimination -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: constraint-elimination
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in constraint-elimination ;; icmp sub
; pass: constraint-elimination
; defuse: shows code
; defuse: drop sub
; defuse: hide sub in sub
; defuse: hide sub in icmp
; defuse: gate constraint-elimination
; witness: %p=&a[0]; a: 4 bytes of count 0 -> expected 01 01 02 03; got 00 01 02 03
; bug: constraint-minimum-offset

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %sub = sub nsw i64 0, 4611686018427387904
  %sub2 = sub nsw i64 %sub, 4611686018427387904
  %cmp = icmp sge i64 0, %sub2
  %zext = zext i1 %cmp to i8
  store i8 %zext, ptr %p, align 4
  ret void
}
