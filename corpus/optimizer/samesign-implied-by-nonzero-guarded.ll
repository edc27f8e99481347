; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in instcombine ;; icmp shl sub
; pass: instcombine
; defuse: shows code
; defuse: drop icmp
; defuse: hide shl in icmp
; defuse: hide sub in icmp
; defuse: gate instcombine
; witness: %x=-19, %p=&a[128]; a: 256 bytes of faint 1545 -> expected 00 00 02 00 00 00 00 02; got 01 00 02 00 00 00 00 02
; bug: samesign-implied-by-nonzero

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  %shl = shl i8 %x, 1
  %cmp = icmp slt i8 %shl, %x
  br i1 %cmp, label %exit, label %exit2

exit:
  %sub = sub i8 %x, 1
  %cmp2 = icmp samesign sge i8 %sub, -1
  %zext = zext i1 %cmp2 to i8
  store i8 %zext, ptr %p, align 4
  ret void

exit2:
  ret void
}
