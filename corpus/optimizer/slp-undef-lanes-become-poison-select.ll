; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a value with undef is less defined in slp-vectorizer ;; icmp insertelement select
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide icmp in select
; defuse: hide select in vector/insertelement
; defuse: hide constant in select
; defuse: gate slp-vectorizer
; witness: %x=2 -> expected <0, 0, 0x0 with any bits in 0x1, 0, 0, 1, 0, 0>; got <0, 0, poison, 0, 0, 1, 0, 0>
; bug: slp-undef-lanes-become-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <8 x i8> @f(i8 %x) #0 {
entry:
  %cmp = icmp ugt i8 0, 0
  %select = select i1 %cmp, i8 0, i8 0
  %cmp2 = icmp ult i8 %x, 0
  %select2 = select i1 %cmp2, i8 0, i8 0
  %select3 = select i1 undef, i8 0, i8 1
  %cmp3 = icmp ugt i8 0, 0
  %select4 = select i1 %cmp3, i8 0, i8 1
  %insert = insertelement <8 x i8> zeroinitializer, i8 %select, i64 0
  %insert2 = insertelement <8 x i8> %insert, i8 %select2, i64 1
  %insert3 = insertelement <8 x i8> %insert2, i8 %select3, i64 2
  %insert4 = insertelement <8 x i8> %insert3, i8 %select4, i64 5
  ret <8 x i8> %insert4
}

attributes #0 = { "target-cpu"="znver4" }
