; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; passes: default<O3>
; kind: wrong
; bad: 22
; finding: llvm-wrong: no longer returns in ipsccp ;; call insertelement
; pass: ipsccp
; defuse: shows code
; defuse: hide argument in call
; defuse: hide constant in call
; defuse: avoid call
; defuse: avoid vector/insertelement
; defuse: gate ipsccp
; witness: no arguments -> expected it returns; got it keeps running
; bug: ipsccp-recursive-arguments

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call i8 @f2(i8 0, i8 0)
  ret void
}

define internal i8 @f2(i8 %x, i8 %x2) {
entry:
  %insert = insertelement <4 x i8> zeroinitializer, i8 %x, i64 0
  %cmp = icmp ne <4 x i8> %insert, splat (i8 1)
  %extract = extractelement <4 x i1> %cmp, i64 0
  br i1 %extract, label %exit, label %exit2

exit:
  %call = call i8 @f2(i8 %x2, i8 1)
  ret i8 0

exit2:
  ret i8 0
}
