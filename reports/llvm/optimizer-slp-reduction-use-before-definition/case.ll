; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: Instruction does not dominate all uses! in slp-vectorizer ;; mul select shl
; pass: slp-vectorizer
; defuse: shows crash
; defuse: vague-crash Instruction does not dominate all uses!
; defuse: hide mul in select
; defuse: hide select in select
; defuse: hide shl in select
; defuse: gate slp-vectorizer
; cause: A chain of minima whose operands repeat is vectorized with a use that its definition does not dominate.
; report: not searched
; found: fuzzing
; confirmed: opt alone aborts

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %mul = mul i8 0, 0
  %shl = shl i8 0, 0
  %shl2 = shl i8 0, 0
  %mul2 = mul i8 0, 0
  %or = or i8 0, 0
  %add = add i8 %or, 0
  %mul3 = mul i8 0, 0
  %cmp = icmp ule i8 %mul, %shl
  %select = select i1 %cmp, i8 %mul, i8 %shl
  %cmp2 = icmp ule i8 %select, %shl2
  %select2 = select i1 %cmp2, i8 %select, i8 %shl2
  %cmp3 = icmp ule i8 %select2, %shl
  %select3 = select i1 %cmp3, i8 %select2, i8 %shl
  %cmp4 = icmp ule i8 %select3, %shl2
  %select4 = select i1 %cmp4, i8 %select3, i8 %shl2
  %cmp5 = icmp ule i8 %select4, %mul2
  %select5 = select i1 %cmp5, i8 %select4, i8 %mul2
  %cmp6 = icmp ule i8 %select5, %add
  %select6 = select i1 %cmp6, i8 %select5, i8 %add
  %cmp7 = icmp ule i8 %select6, %mul3
  %select7 = select i1 %cmp7, i8 %select6, i8 %mul3
  store i8 %select7, ptr %p, align 8
  ret void
}
