; format: 1
; RUN: opt -passes=loop-interchange -S -cache-line-size=64 -pass-remarks-missed=loop-interchange < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on add adds poison in loop-interchange ;; add getelementptr icmp phi phi
; pass: loop-interchange
; defuse: shows code
; defuse: drop add
; defuse: hide add in getelementptr
; defuse: hide add in icmp
; defuse: gate loop-interchange
; witness: %x=2, %p=&a[0]; a: 1 bytes of count 0 -> expected it returns; got branch on poison or undef
; cause: Loops are interchanged although a guard may skip the inner one, which then runs as the outer loop regardless.
; report: llvm/llvm-project#201504
; found: seeds
; confirmed: the output enters the second loop first
; since: 2026-12-31

target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

define void @f(i8 %x, ptr %p) {
entry:
  br label %loop

bb:
  %cmp = icmp slt i8 %add, %x
  br i1 %cmp, label %loop, label %exit

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %bb

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 1, %loop ]
  %add2 = add nuw i8 %phi2, 1
  %gep = getelementptr [100 x [100 x i32]], ptr %p, i64 0, i8 %add2, i8 %add
  %cmp2 = icmp eq i8 %phi2, 0
  br i1 %cmp2, label %bb, label %loop2

exit:
  ret void
}
