; format: 1
; RUN: opt -passes=deadargelim -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: crash
; bad: 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: a call with operand bundle "clang.arc.attachedcall" must call a function returning a pointer or a non-returning function that has a void return type in deadargelim ;; call
; pass: deadargelim
; defuse: shows crash
; defuse: vague-crash a call with operand bundle "clang.arc.attachedcall" must call a function returning a pointer or a non-returning function that has a void return type
; defuse: avoid call
; defuse: gate deadargelim
; cause: deadargelim removes the unused result of a call whose clang.arc.attachedcall bundle needs one.
; report: llvm/llvm-project#54785
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call ptr @f2() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  ret void
}

declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)

define internal ptr @f2() {
entry:
  ret ptr null
}
