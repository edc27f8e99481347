; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on add adds poison in slp-vectorizer ;; add icmp sub xor
; pass: slp-vectorizer
; defuse: shows code
; defuse: drop add
; defuse: hide sub in icmp
; defuse: hide xor in icmp
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=-2; a: 2 bytes of count 0 -> expected 00 01; got poison 01
; bug: slp-rewritten-lane-gains-nsw

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x) #0 {
entry:
  %add = add nuw i8 0, -1
  %cmp = icmp sle i8 %add, 0
  %xor = xor i8 0, 1
  %cmp2 = icmp sle i8 %xor, 0
  %xor2 = xor i8 0, -1
  %cmp3 = icmp sge i8 0, %xor2
  %sub = sub i8 %x, 1
  %cmp4 = icmp sle i8 %sub, 0
  %select = select i1 %cmp4, i8 0, i8 0
  store i8 %select, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+avx" }
