; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: value changed in loop-vectorize ;; add getelementptr icmp phi
; pass: loop-vectorize
; defuse: shows code
; defuse: tame getelementptr
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: gate loop-vectorize
; witness: %p=&a[1024], %p2=&b[0]; a: 2048 bytes of count -1024, endless after, a[1024..]=00 01 02 03 04 05 06 07 08 09 0a 0b; b: 128 bytes of count 64 -> expected 70 cb 77 04 44 45 46 47; got 0c 0d 0e 0f 44 45 46 47
; cause: The distance between two accesses is cut to 32 bits, so one that lies 2^32 elements further joins an interleave group.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr noalias %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %gep = getelementptr [2 x i32], ptr %p, i32 %phi, i64 0
  %load = load i32, ptr %gep, align 4
  %gep2 = getelementptr [2 x i32], ptr %p, i32 %phi, i64 4294967297
  %load2 = load i32, ptr %gep2, align 4
  store i32 %load2, ptr %p2, align 4
  %add = add i32 %phi, 1
  %cmp = icmp sle i32 %add, 1
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
