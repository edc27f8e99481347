; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in scalarizer ;; insertelement store
; pass: scalarizer
; defuse: shows code
; defuse: avoid odd/vector/insertelement
; defuse: avoid odd/vector/store
; defuse: gate scalarizer
; witness: %p=&a[0], %c=false; a: 4 bytes of count 0 -> expected 01 03; got 00 03
; bug: scalarizer-narrow-lane-index

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i1 %c) {
entry:
  %insert = insertelement <3 x i8> splat (i8 1), i8 0, i1 %c
  store <3 x i8> %insert, ptr %p, align 1
  ret void
}
