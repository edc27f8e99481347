; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: poison appeared in early-cse ;; load range smax
; pass: early-cse
; defuse: shows code
; defuse: forget range
; defuse: hide load in smax
; defuse: hide constant in smax
; defuse: avoid smax
; defuse: gate early-cse
; witness: no arguments; @g: noise 3386, @g[0..]=0c 46 10 82 06 eb c6 63 -> expected 0x63c6eb068210460c; got poison
; cause: A select between a value and its maximum with zero is replaced by that maximum, whose range held only where it was chosen.
; report: none found
; found: fuzzing
; confirmed: the output returns the smax with the range on every path
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global i64 0, align 16

define i64 @f() {
entry:
  %call = call i64 @f2(i64 0)
  ret i64 %call
}

define i64 @f2(i64 %x) {
entry:
  %load = load i64, ptr @g, align 8
  %cmp = icmp sle i64 %load, 0
  br i1 %cmp, label %exit2, label %exit

exit:
  ret i64 %load

exit2:
  %call = call range(i64 -8, 42) i64 @llvm.smax.i64(i64 %load, i64 0)
  ret i64 %call
}

declare i64 @llvm.smax.i64(i64, i64)
