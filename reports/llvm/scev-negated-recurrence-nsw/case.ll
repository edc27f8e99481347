; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: false flag on a recurrence in scalar-evolution ;; negated-recurrence
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-negated-recurrence
; defuse: gate required
; witness: %step=-128 -> expected %wide = 28 in iteration 1 of %loop; got -228
; cause: Negating an nsw recurrence keeps nsw although a step of the least integer is its own negation.
; report: none found
; found: review
; confirmed: lli -force-interpreter returns 28 for step=-128, and -228 after opt -passes=indvars

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 range(i8 -128, 2) %step) {
entry:
  br label %loop

loop:
  %x = phi i8 [ 100, %entry ], [ %x.n, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %negated = sub i8 0, %x
  %wide = sext i8 %negated to i16
  %x.n = add nsw i8 %x, %step
  %more = icmp ne i1 %first, false
  br i1 %more, label %loop, label %done

done:
  ret i16 %wide
}
