; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: false count in scalar-evolution ;; greater-than-overflow
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-greater-than-overflow
; defuse: gate required
; witness: %lim=-85 -> expected the back edge of %loop is taken 4 times; got 0
; cause: howManyGreaterThans rounds up by adding stride-1 to start-end, and that sum wraps.
; report: llvm/llvm-project#187472
; found: given
; confirmed: lli returns 4 for lim=-100, and 0 after opt -passes=indvars or opt -O2

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %lim) {
entry:
  br label %loop

loop:
  %n = phi i8 [ 0, %entry ], [ %n1, %loop ]
  %x = phi i8 [ 120, %entry ], [ %x1, %loop ]
  %n1 = add i8 %n, 1
  %x1 = add nsw i8 %x, -60
  %go = icmp sgt i8 %x, %lim
  br i1 %go, label %loop, label %done

done:
  ret i8 %n
}
