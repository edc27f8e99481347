; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: false count in scalar-evolution ;; moving-bound-wraps
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-moving-bound-wraps
; defuse: gate required
; witness: %top=5 -> expected the back edge of %loop is taken 4 times; got 1
; cause: The count against a falling bound accepts any no-wrap flag on that bound, though nsw says nothing about an unsigned compare.
; report: none found
; found: review
; confirmed: lli returns 4 for top=10, and 1 after opt -passes=indvars

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %top) {
entry:
  br label %loop

loop:
  %low = phi i8 [ 0, %entry ], [ %low.n, %loop ]
  %high = phi i8 [ %top, %entry ], [ %high.n, %loop ]
  %k = phi i8 [ 0, %entry ], [ %k.n, %loop ]
  %k.n = add i8 %k, 1
  %low.n = add nuw i8 %low, 60
  %high.n = add nsw i8 %high, -20
  %more = icmp ult i8 %low, %high
  br i1 %more, label %loop, label %done

done:
  ret i8 %k
}
