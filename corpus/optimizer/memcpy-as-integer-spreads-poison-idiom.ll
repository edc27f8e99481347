; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O3>
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in instcombine ;; add getelementptr icmp load phi
; pass: instcombine
; defuse: shows code
; defuse: define argument
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide getelementptr in load
; defuse: gate instcombine
; witness: %p=&a[128], %p2=&b[128], %x=poison; a: 256 bytes of count 3772; b: 256 bytes of count 1538, b[129..]=61 62 63 64 -> expected 62 63 64 6c 6d 6e 6f 70; got poison poison poison 6c 6d 6e 6f 70
; bug: memcpy-as-integer-spreads-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr noalias %p, ptr %p2, i8 %x) {
entry:
  %gep = getelementptr i8, ptr %p2, i8 1
  store i8 %x, ptr %gep, align 1
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %loop ]
  %gep2 = getelementptr i8, ptr %p2, i8 %phi
  %load = load i8, ptr %gep2, align 1
  %gep3 = getelementptr i8, ptr %p, i8 %phi
  store i8 %load, ptr %gep3, align 1
  %add = add i8 %phi, 1
  %cmp = icmp eq i8 %add, 5
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}
