; format: 1
; RUN: opt -passes=newgvn -S < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: hang in newgvn ;; add phi
; pass: newgvn
; defuse: shows hang
; defuse: vague-crash hang
; defuse: hide add in add
; defuse: hide add in phi
; defuse: hide phi in add
; defuse: gate newgvn
; cause: NewGVN never reaches a fixpoint on two equal increments of a counter.
; report: llvm/llvm-project#69211
; found: seeds
; confirmed: opt alone does not end
; since: 2026-12-31

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add3, %loop ]
  %add = add i8 %phi, 1
  %add2 = add i8 %add, 1
  %cmp = icmp ult i8 0, %add2
  %add3 = add i8 %phi, 1
  br label %loop
}
