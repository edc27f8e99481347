; format: 1
; RUN: opt -passes=gvn -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: poison appeared in gvn ;; load store
; pass: gvn
; defuse: shows code
; defuse: define argument
; defuse: hide argument in load
; defuse: hide argument in vector/store
; defuse: avoid load
; defuse: avoid vector/store
; defuse: gate gvn
; witness: %p=&a[128], %x=<127, poison>; a: 256 bytes of count 2261, a[128..]=a2 -> expected 127; got poison
; cause: A stored vector is forwarded to a narrower load through one integer, so a poison lane makes its neighbour poison.
; report: llvm/llvm-project#209935
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, <2 x i8> %x) {
entry:
  %insert = insertelement <2 x i8> zeroinitializer, i8 0, i64 1
  store <2 x i8> %x, ptr %p
  %load = load i8, ptr %p
  ret i8 %load
}
