; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: false flag on a sum in scalar-evolution ;; guard-flags
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-guard-flags
; defuse: gate required
; witness: %x=-128, %y=127 -> expected %plain = -124 in iteration 0 of %again; got [-123,-128)
; cause: Applying the loop guard x == 5 rewrites (x + y)<nsw> to (5 + y)<nsw>, a node that code outside the guard shares.
; report: none found
; found: review
; confirmed: lli returns -123 for x=0, y=127, and 133 after opt -passes=indvars

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %x, i8 %y) {
entry:
  %sum = add nsw i8 %x, %y
  %trap = udiv i8 1, %sum
  %five = icmp eq i8 %x, 5
  br i1 %five, label %loop, label %again

loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %i.n = add i8 %i, 1
  %more = icmp ult i8 %i, %sum
  br i1 %more, label %loop, label %again

again:
  %j = phi i16 [ 0, %entry ], [ 0, %loop ], [ %j.n, %again ]
  %plain = add i8 %y, 5
  %wide = sext i8 %plain to i16
  %total = add i16 %wide, %j
  %j.n = add i16 %j, 1
  %go = icmp ne i16 %j, 1
  br i1 %go, label %again, label %done

done:
  ret i16 %total
}
