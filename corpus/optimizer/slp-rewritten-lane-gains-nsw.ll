; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: a flag on add adds poison in slp-vectorizer ;; add lshr sub xor
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide sub in lshr
; defuse: hide xor in lshr
; defuse: drop add
; defuse: gate slp-vectorizer
; witness: %x=127 -> expected <0, 0, 0, 0>; got <0, 0, poison, 0>
; cause: A lane without flags that is rewritten to its neighbours' opcode, as a sub to an add or a shl to a mul, gets their nsw or nuw.
; report: perhaps llvm/llvm-project#198543
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <4 x i8> @f(i8 %x) #0 {
entry:
  %add = add nsw i8 0, -1
  %lshr = lshr i8 %add, 0
  %cmp = icmp ugt i8 %lshr, 0
  %select = select i1 false, i8 0, i8 0
  %xor = xor i8 0, 1
  %lshr2 = lshr i8 %xor, 0
  %cmp2 = icmp ugt i8 %lshr2, 0
  %select2 = select i1 %cmp2, i8 0, i8 0
  %sub = sub i8 %x, -1
  %lshr3 = lshr i8 %sub, 0
  %cmp3 = icmp ugt i8 %lshr3, 0
  %select3 = select i1 %cmp3, i8 0, i8 0
  %add2 = add nsw i8 1, 0
  %lshr4 = lshr i8 %add2, 0
  %cmp4 = icmp ugt i8 %lshr4, 0
  %select4 = select i1 %cmp4, i8 0, i8 0
  %insert = insertelement <4 x i8> zeroinitializer, i8 %select, i64 0
  %insert2 = insertelement <4 x i8> %insert, i8 %select2, i64 1
  %insert3 = insertelement <4 x i8> %insert2, i8 %select3, i64 2
  %insert4 = insertelement <4 x i8> %insert3, i8 %select4, i64 3
  ret <4 x i8> %insert4
}

attributes #0 = { "target-cpu"="skylake-avx512" }
