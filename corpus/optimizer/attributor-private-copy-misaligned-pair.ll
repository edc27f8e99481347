; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call insertvalue load zext
; pass: attributor
; defuse: shows code
; defuse: avoid call
; defuse: gate attributor
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 -> expected it returns; got misaligned memory access
; bug: attributor-private-copy-misaligned

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { i64, i32 } @f(ptr %p) {
entry:
  %call = call { i64, i32 } @f2(ptr align 8 %p, double 0.000000e+00)
  ret { i64, i32 } %call
}

define internal { i64, i32 } @f2(ptr byval([2 x i32]) %p, double %x) {
entry:
  %load = load i32, ptr %p, align 1
  %zext = zext i32 %load to i64
  %insert = insertvalue { i64, i32 } zeroinitializer, i64 %zext, 0
  ret { i64, i32 } %insert
}
