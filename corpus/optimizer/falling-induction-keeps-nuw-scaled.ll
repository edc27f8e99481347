; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on add adds poison in loop-vectorize ;; add getelementptr load mul xor
; pass: loop-vectorize
; defuse: shows code
; defuse: drop add
; defuse: hide load in xor
; defuse: hide mul in getelementptr
; defuse: gate loop-vectorize
; witness: %p=&a[0], %x=8; a: 128 bytes of count 0, a[2..]=02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 -> expected it returns; got memory access through a poison or undef pointer
; bug: falling-induction-keeps-nuw

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %sub, %loop ]
  %mul = mul i8 %phi, 2
  %gep = getelementptr i8, ptr %p, i8 %mul
  %load = load i8, ptr %gep, align 1
  %xor = xor i8 0, %load
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit

exit:
  ret i8 %xor
}
