; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in early-cse ;; range select smax
; pass: early-cse
; defuse: shows code
; defuse: forget range
; defuse: hide smax in select
; defuse: hide argument in smax
; defuse: avoid smax
; defuse: gate optional
; witness: %x=-1 -> expected -1; got poison
; bug: maximum-takes-range-of-twin

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x) {
entry:
  %call = call range(i32 0, 91) i32 @llvm.smax.i32(i32 -1, i32 %x)
  %cmp = icmp ne i32 -1, %x
  %select = select i1 %cmp, i32 %call, i32 -1
  ret i32 %select
}

declare i32 @llvm.smax.i32(i32, i32)
