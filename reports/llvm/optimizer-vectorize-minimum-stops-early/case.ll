; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 16 17 18 19 20
; finding: llvm-wrong: value changed in loop-vectorize ;; load maxnum nnan nsz phi
; pass: loop-vectorize
; defuse: shows code
; defuse: allow nnan
; defuse: allow nsz
; defuse: hide load in maxnum
; defuse: hide maxnum in phi
; defuse: hide phi in maxnum
; defuse: avoid maxnum
; defuse: gate loop-vectorize
; witness: %p=&a[128]; a: 256 bytes of noise 2676, a[136..]=be 0d af ca ce 48 3b 38 91 a7 5d 6e e3 bd bb 5d 82 e4 88 5e 6e dc 2b d7 f7 7d 1a 03 f8 46 ec bb ea ef 72 d2 5d 78 f6 32 e1 42 10 f7 2a 80 1c bb 40 6e 11 96 35 bb 19 1b 2e 94 f4 96 43 28 23 f9 de 17 14 b0 6b 9b d5 c2 86 c9 f1 69 3d dd d5 e1 e6 68 44 ed a6 7a 1d 95 -> expected -8.375409113736444e+111; got -9.502908326307147e+13
; cause: A tail-folded minnum reduction over six elements leaves its vector loop after the first four.
; report: not searched
; found: fuzzing
; confirmed: opt's output was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 11, %entry ], [ %sub, %loop ]
  %phi2 = phi double [ 0.000000e+00, %entry ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop

exit:
  ret double %call
}

declare double @llvm.minnum.f64(double, double)

attributes #0 = { "target-cpu"="znver4" }
