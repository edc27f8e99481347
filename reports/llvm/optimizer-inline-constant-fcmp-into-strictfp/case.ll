; format: 1
; RUN: opt -passes=inline -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: crash
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-crash: invalid predicate for constrained FP comparison intrinsic in inline ;; fcmp
; pass: inline
; defuse: shows crash
; defuse: vague-crash invalid predicate for constrained FP comparison intrinsic
; defuse: tame fcmp
; defuse: avoid fcmp
; defuse: gate inline
; cause: Inlining into a strictfp function makes every fcmp a constrained one, which has no predicate true or false.
; report: none found
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(double %x) #0 {
entry:
  %call = call i1 @f2(double %x)
  ret void
}

define i1 @f2(double %x) {
entry:
  %cmp = fcmp true double %x, 0.000000e+00
  ret i1 false
}

attributes #0 = { strictfp }
