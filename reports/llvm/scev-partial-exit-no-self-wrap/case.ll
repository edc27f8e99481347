; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: false flag on a recurrence in scalar-evolution ;; finite-loop-partial-exit
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-finite-loop-partial-exit
; defuse: gate required
; witness: %m=56, %n=126 -> expected %i = 0 in iteration 63 of %loop; got [4,-3)
; cause: In a mustprogress loop, one operand of an exit condition is taken to end the loop alone, so its recurrence is given no-wrap flags.
; report: llvm/llvm-project#194831
; found: fuzzing
; confirmed: lli returns 1 for m=0, n=100, and 0 after opt -passes=indvars or opt -O2

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %m, i16 %n) #0 {
entry:
  br label %loop

loop:
  %i = phi i8 [ 4, %entry ], [ %i.n, %loop ]
  %k = phi i16 [ 0, %entry ], [ %k.n, %loop ]
  %zeros = phi i16 [ 0, %entry ], [ %zeros.n, %loop ]
  %zero = icmp eq i8 %i, 0
  %one = zext i1 %zero to i16
  %zeros.n = add i16 %zeros, %one
  %i.n = add i8 %i, 4
  %k.n = add i16 %k, 1
  %a = icmp ult i8 %i, %m
  %b = icmp ult i16 %k, %n
  %more = or i1 %a, %b
  br i1 %more, label %loop, label %done

done:
  ret i16 %zeros.n
}

attributes #0 = { mustprogress }
