; format: 1
; RUN: opt -passes=newgvn -S < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: out of memory in newgvn ;; phi
; pass: newgvn
; defuse: shows hang
; defuse: vague-crash out of memory in newgvn
; defuse: hide phi in phi
; defuse: hide constant in br
; defuse: gate newgvn
; cause: NewGVN never reaches a fixpoint on a cycle of phis behind constant branches.
; report: perhaps llvm/llvm-project#60439
; found: seeds
; confirmed: opt alone does not end
; since: 2026-12-31

define void @f(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %bb ]
  br i1 false, label %bb3, label %bb

bb:
  %phi2 = phi i8 [ %phi4, %bb4 ], [ 0, %bb3 ], [ %phi, %loop ]
  br i1 %c, label %loop, label %bb2

bb2:
  br i1 false, label %bb4, label %bb3

bb3:
  %phi3 = phi i8 [ %phi2, %bb2 ], [ 0, %loop ]
  br i1 false, label %bb, label %bb4

bb4:
  %phi4 = phi i8 [ %phi3, %bb3 ], [ 0, %bb2 ]
  br label %bb
}
