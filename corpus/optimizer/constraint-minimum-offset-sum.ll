; format: 1
; RUN: opt -passes=constraint-elimination -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: constraint-elimination
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in constraint-elimination ;; add icmp
; pass: constraint-elimination
; defuse: shows code
; defuse: drop add
; defuse: hide add in icmp
; defuse: hide constant in add
; defuse: gate constraint-elimination
; witness: %p=&a[128]; a: 256 bytes of noise 611 -> expected 00 b0 0c 4b de fb 20 43; got 89 b0 0c 4b de fb 20 43
; bug: constraint-minimum-offset

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %add = add nsw i64 -4611686018427387904, -4611686018427387904
  %cmp = icmp slt i64 %add, 1
  br i1 %cmp, label %exit, label %exit2

exit:
  store i8 0, ptr %p, align 4
  ret void

exit2:
  ret void
}
