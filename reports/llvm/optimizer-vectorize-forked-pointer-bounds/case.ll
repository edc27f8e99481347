; format: 1
; RUN: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=1 -S < %s
; component: optimizer
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: value changed in loop-vectorize ;; add getelementptr icmp select
; pass: loop-vectorize
; defuse: shows code
; defuse: hide select in add
; defuse: hide add in getelementptr
; defuse: hide add in icmp
; defuse: gate loop-vectorize
; witness: %p=&a[0], %p2=&a[8], %c=true, %x=8; a: 9 bytes of count 421, a[1..]=cb cc cd ce cf d0 d1 d2; b: 1 bytes of noise 3635 -> expected d1; got ce
; cause: The overlap check takes its lower bound from an offset that is never chosen, and that address wraps below zero.
; report: llvm/llvm-project#223668
; found: given
; confirmed: the case and the witness were read against the LangRef, by a model
; since: 2026-12-31

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

define void @f(ptr %p, ptr %p2, i1 %c, i64 %x) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %loop ]
  %select = select i1 %c, i64 1, i64 -1125899906842624
  %add = add i64 %phi, %select
  %gep = getelementptr i8, ptr %p, i64 %add
  %load = load i8, ptr %gep
  %gep2 = getelementptr i8, ptr %p2, i64 0
  store i8 %load, ptr %gep2
  %add2 = add i64 %phi, 1
  %cmp = icmp ne i64 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
