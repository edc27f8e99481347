; format: 1
; RUN: llc -filetype=obj -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; cttz.elts
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/cttz.elts
; defuse: gate selector
; bug: global-isel-small-vector-store-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %call = call i8 @llvm.experimental.cttz.elts.i8.v3i1(<3 x i1> zeroinitializer, i1 true)
  ret i8 %call
}

declare i8 @llvm.experimental.cttz.elts.i8.v3i1(<3 x i1>, i1)
