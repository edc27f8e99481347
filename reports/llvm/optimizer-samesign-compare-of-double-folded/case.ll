; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: value changed in early-cse ;; add icmp
; pass: early-cse
; defuse: shows code
; defuse: tame add
; defuse: drop add
; defuse: drop icmp
; defuse: gate early-cse
; witness: %x=-10, %x2={-2, true} -> expected {0, false}; got {-2, true}
; cause: A samesign compare of twice a value with the value itself is folded to false, though it holds where the value is negative.
; report: none found
; found: fuzzing
; confirmed: for -10 the source takes the branch, which LLVM's output no longer has

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { i8, i1 } @f(i8 %x, { i8, i1 } %x2) {
entry:
  %cmp = icmp ne i8 %x, 0
  br i1 %cmp, label %bb, label %exit2

bb:
  %add = add i8 %x, 0
  %add2 = add nsw i8 %add, %add
  %cmp2 = icmp samesign sle i8 %add2, %x
  br i1 %cmp2, label %exit2, label %exit

exit:
  ret { i8, i1 } %x2

exit2:
  ret { i8, i1 } zeroinitializer
}
