; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in vector-combine
; pass: vector-combine
; defuse: shows crash
; defuse: crash Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()` in vector-combine
; cause: vector-combine asks for the fixed size of a scalable vector that is loaded and then cast.
; report: llvm/llvm-project#220482
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 1 x i8> @f(ptr %p) {
entry:
  %load = load <vscale x 1 x i8>, ptr %p, align 2
  %bitcast = bitcast <vscale x 1 x i8> %load to <vscale x 1 x i8>
  ret <vscale x 1 x i8> %bitcast
}
