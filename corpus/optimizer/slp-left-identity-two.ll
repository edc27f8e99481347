; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in slp-vectorizer ;; freeze mul shl umax
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide umax in freeze
; defuse: hide freeze in mul
; defuse: hide freeze in shl
; defuse: avoid umax
; defuse: gate slp-vectorizer
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 00 00 00 00 08 09 0a 0b; got 01 00 00 00 08 09 0a 0b
; bug: slp-left-identity-one

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call i32 @llvm.umax.i32(i32 1, i32 0)
  %freeze = freeze i32 %call
  %shl = shl i32 0, %freeze
  %call2 = call i32 @llvm.umax.i32(i32 0, i32 0)
  %freeze2 = freeze i32 %call2
  %mul = mul i32 2, %freeze2
  store i32 %shl, ptr %p, align 4
  %gep = getelementptr i32, ptr %p, i64 1
  store i32 %mul, ptr %gep, align 4
  ret void
}

declare i32 @llvm.umax.i32(i32, i32)
