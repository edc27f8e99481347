; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: a flag on mul adds poison in slp-vectorizer ;; load mul shl
; pass: slp-vectorizer
; bug: slp-rewritten-lane-gains-nsw
; defuse: shows code
; defuse: drop mul
; defuse: hide load in mul
; defuse: hide load in shl
; defuse: gate slp-vectorizer
; witness: %p=&a[1]; a: 8 bytes of count 2856, a[3..]=c2 c3 c4 c5 -> expected 84 00 c4 c3 c4 c5 c6; got poison 00 c4 c3 c4 c5 c6
; cause: A shift without flags joins a neighbouring lane as a multiplication, and takes that lane's nuw.
; found: fuzzing
; confirmed: LLVM's output has mul nuw in the lane of the plain shl

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 2
  %load = load i8, ptr %gep, align 1
  %shl = shl i8 %load, 1
  %gep2 = getelementptr i8, ptr %p, i64 3
  %load2 = load i8, ptr %gep2, align 1
  %mul = mul nuw i8 %load2, 0
  %gep3 = getelementptr i8, ptr %p, i64 4
  %load3 = load i8, ptr %gep3, align 1
  %add = add i8 0, %load3
  %gep4 = getelementptr i8, ptr %p, i64 5
  %load4 = load i8, ptr %gep4, align 1
  %add2 = add i8 %load4, 1
  store i8 %shl, ptr %p, align 1
  %gep5 = getelementptr i8, ptr %p, i64 1
  store i8 %mul, ptr %gep5, align 1
  %gep6 = getelementptr i8, ptr %p, i64 2
  store i8 %add, ptr %gep6, align 1
  %gep7 = getelementptr i8, ptr %p, i64 -1
  store i8 %add2, ptr %gep7, align 1
  ret void
}
