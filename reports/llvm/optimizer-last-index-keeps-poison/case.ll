; format: 1
; RUN: opt -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: a flag on or adds poison in loop-vectorize ;; icmp or select
; pass: loop-vectorize
; defuse: shows code
; defuse: drop or
; defuse: hide or in select
; defuse: hide icmp in select
; defuse: gate loop-vectorize
; witness: %p=&a[512]; a: 1024 bytes of count 2447, a[0..]=dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff 00 -> expected -9; got poison
; cause: The last value that met a condition is found as a maximum over all lanes, so one that is poison spoils the result even if a later one replaces it.
; report: perhaps llvm/llvm-project#223962
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %or = or disjoint i8 %phi, 1
  %gep = getelementptr i32, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 4
  %cmp = icmp sle i8 %load, 0
  %select = select i1 %cmp, i8 %or, i8 %phi2
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, -1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %select
}

attributes #0 = { "target-features"="+avx512f" }
