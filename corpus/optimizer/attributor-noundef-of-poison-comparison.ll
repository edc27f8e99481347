; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor ;; icmp
; pass: attributor
; defuse: shows code
; defuse: define argument
; defuse: avoid single/vector/icmp
; defuse: gate attributor
; witness: %x=<poison> -> expected it returns; got poison or undef where noundef is promised
; bug: attributor-noundef-of-poison-operand

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x i1> @f(<1 x i8> %x) {
entry:
  %cmp = icmp eq <1 x i8> %x, %x
  ret <1 x i1> %cmp
}
