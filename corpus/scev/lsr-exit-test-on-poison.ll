; format: 1
; RUN: opt -passes='function(print<scalar-evolution>,loop-rotate,loop-reduce,instnamer,print<scalar-evolution>)' -S -mtriple=x86_64-linux-gnu < %s
; component: scev
; passes: loop-rotate,loop-reduce
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong code from the passes: a flag on add adds poison
; pass: loop-reduce
; defuse: shows code
; defuse: drop add
; defuse: hide add in sub
; defuse: hide sub in phi
; defuse: gate loop-reduce
; witness: no arguments -> the input returns; the output branches on poison once %add3 passes 127
; cause: Loop strength reduction rewrites the exit test onto a variable whose update has an nsw that was harmless while only the result used it.
; report: none found
; found: fuzzing
; confirmed: opt -O2 gives ret i8 -6, and opt -passes='function(loop-rotate,loop-reduce),default<O2>' gives an endless loop

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define i8 @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %bb ]
  %add = add i8 %phi, -6
  %cmp = icmp ne i8 1, %add
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i8 %phi2, 1
  %add3 = add nsw i8 %add2, 6
  %sub = sub i8 %add3, 1
  br label %loop

exit:
  ret i8 %phi2
}
