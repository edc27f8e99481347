; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: value changed in loop-vectorize ;; add and icmp phi zext
; pass: loop-vectorize
; defuse: shows code
; defuse: hide and in zext
; defuse: hide phi in and
; defuse: hide add in icmp
; defuse: gate loop-vectorize
; witness: %x=8, %p=&a[128]; a: 1152 bytes of noise 3514, a[128..]=19 36 2e 64 1c 21 82 25 27 3f 07 73 ff 64 d8 5c eb c0 e1 66 47 42 88 cd 77 72 ad fa cd 89 55 e6 98 09 90 58 -> expected 0x5cd864ff; got 0xe65589cd
; cause: An index that wraps after four iterations is loaded as a consecutive one, and the run-time check lacks the test for that.
; report: not searched
; found: fuzzing
; confirmed: opt's output was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret i32 %load
}
