; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: a flag on sub adds poison in loop-vectorize ;; mul phi sub
; pass: loop-vectorize
; defuse: shows code
; defuse: drop sub
; defuse: hide mul in sub
; defuse: hide phi in sub
; defuse: gate loop-vectorize
; witness: %x=62 -> expected -993; got poison
; cause: A chain of subtractions becomes a partial sum of negated terms, and the negation keeps the nuw of the subtraction.
; report: not searched
; found: fuzzing
; confirmed: opt's output was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i16 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i16 [ -1, %entry ], [ %sub, %loop ]
  %sext = sext i8 %x to i16
  %mul = mul i16 %sext, 1
  %sub = sub nuw i16 %phi2, %mul
  %add = add i16 %phi, 1
  %cmp = icmp ne i16 %add, 16
  br i1 %cmp, label %loop, label %exit

exit:
  ret i16 %sub
}

attributes #0 = { "target-cpu"="neoverse-v2" }
