; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: scalarizer<load-store>
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in scalarizer ;; store
; pass: scalarizer
; bug: optimizer/scalarizer-packed-lanes
; defuse: shows code
; defuse: avoid odd/wide/vector/store
; defuse: gate scalarizer
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 00 00 00 00 00 00 00 00; got 11 12 13 14 15 16 17 18

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store <4 x i136> zeroinitializer, ptr %p, align 1
  ret void
}
