; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in loop-vectorize ;; add getelementptr icmp phi xor
; pass: loop-vectorize
; defuse: shows code
; defuse: hide phi in xor
; defuse: hide xor in getelementptr
; defuse: hide add in icmp
; defuse: gate loop-vectorize
; witness: %x=1, %p=&a[264]; a: 406 bytes of count -264, a[262..]=d9 da -> expected it returns; got misaligned memory access
; cause: A reversed vector load starts at its last lane but keeps the alignment of the scalar one, which need not hold there.
; report: none found
; found: fuzzing
; confirmed: the output has align 16 on the address of the last lane
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i64 %x, ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %xor = xor i64 %phi, -1
  %gep = getelementptr i16, ptr %p, i64 %xor
  %load = load i16, ptr %gep, align 16
  %add = add i64 %phi, 1
  %cmp = icmp uge i64 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret i16 %load
}

attributes #0 = { "target-cpu"="neoverse-v2" optsize }
