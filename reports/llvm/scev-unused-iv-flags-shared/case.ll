; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: false flag on a recurrence in scalar-evolution ;; shared-phi-flags
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-shared-phi-flags
; defuse: gate required
; witness: %n=6 -> expected %x = 0 in iteration 2 of %loop; got [-6,0)
; cause: The nuw of an increment whose poison is never used is put on the uniqued recurrence that a flagless twin phi shares.
; report: llvm/llvm-project#175729
; found: given
; confirmed: with %x zero-extended to i16 in the loop and returned, lli -force-interpreter gives 0 for n=2, and 256 after opt -passes='print<scalar-evolution>,indvars'

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %n) {
entry:
  br label %loop

loop:
  %spare = phi i8 [ -6, %entry ], [ %spare1, %loop ]
  %x = phi i8 [ -6, %entry ], [ %x1, %loop ]
  %k = phi i8 [ 0, %entry ], [ %k1, %loop ]
  %spare1 = add nuw i8 %spare, 3
  %x1 = add i8 %x, 3
  %k1 = add i8 %k, 1
  %go = icmp ne i8 %k, %n
  br i1 %go, label %loop, label %done

done:
  ret i8 %x
}
