; format: 1
; RUN: opt -passes='function(print<scalar-evolution>,indvars,instnamer,print<scalar-evolution>)' -S -mtriple=x86_64-linux-gnu < %s
; component: scev
; passes: indvars
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: stale claim after the passes: false flag on a recurrence
; pass: indvars
; defuse: shows claim
; defuse: tame sub
; defuse: drop add
; defuse: hide add in sub
; defuse: gate indvars
; witness: x=-1 -> after indvars %phi is 0, -1, -2 and no poison; LLVM still says {0,+,%x}<nuw>
; cause: Merging congruent induction variables drops nuw from the increment but leaves it on the cached recurrence. Releases 13 to 15 keep the flag on the increment and branch on poison.
; report: none found
; found: fuzzing
; confirmed: the output of opt has a plain add, while its second print says <nuw>

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i8 %x) {
entry:
  %mul = mul i8 %x, 1
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %sub, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 %mul, %phi2
  %cmp = icmp slt i8 %add, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add nuw i8 %mul, %phi
  %sub = sub i8 %add2, 0
  br label %loop

exit:
  ret void
}
