; format: 1
; RUN: opt -passes='loop-mssa(licm)' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: a flag on icmp adds poison in licm ;; icmp sub
; pass: licm
; defuse: shows code
; defuse: drop sub
; defuse: drop icmp
; defuse: hide sub in icmp
; defuse: gate licm
; witness: no arguments -> expected -1; got poison
; cause: An invariant is moved to the other side of a comparison, which keeps samesign for its new operands.
; report: llvm/llvm-project#200344
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sext, %loop ]
  %sub = sub nsw i8 0, %phi
  %cmp = icmp samesign sgt i8 %sub, 0
  %sext = sext i1 %cmp to i8
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %phi2
}
