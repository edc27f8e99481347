; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: false flag on a product in scalar-evolution ;; exit-value-flags
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-exit-value-flags
; defuse: gate required
; witness: %n=-6, %enter=false -> expected %wide = 119 in iteration 0 of %again; got 375
; cause: An exit value is rebuilt with the flags of the product inside the loop, on a node that code outside the guarded loop shares.
; report: none found
; found: fuzzing
; confirmed: lli returns 45 for n=200, enter=false, and 301 after opt -passes=indvars

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %n, i1 %enter) {
entry:
  br i1 %enter, label %loop, label %again

loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %half = lshr i8 %i, 1
  %scaled = mul nuw i8 %half, 3
  %trap = udiv i8 1, %scaled
  %i.n = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %left

left:
  %kept = zext i8 %scaled to i16
  br label %again

again:
  %r = phi i16 [ 0, %entry ], [ %kept, %left ], [ %r, %again ]
  %j = phi i16 [ 0, %entry ], [ 0, %left ], [ %j.n, %again ]
  %last = lshr i8 %n, 1
  %plain = mul i8 %last, 3
  %wide = zext i8 %plain to i16
  %total = add i16 %wide, %j
  %j.n = add i16 %j, 1
  %go = icmp ne i16 %j, 1
  br i1 %go, label %again, label %done

done:
  %both = add i16 %total, %r
  ret i16 %both
}
