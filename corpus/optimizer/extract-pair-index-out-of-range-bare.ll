; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: vector-combine
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV in vector-combine ;; extractelement xor
; pass: vector-combine
; defuse: shows crash
; defuse: vague-crash SIGSEGV in vector-combine
; defuse: tame vector/extractelement
; defuse: hide extractelement in xor
; defuse: hide constant in vector/extractelement
; defuse: gate vector-combine
; bug: extract-pair-index-out-of-range

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %extract = extractelement <2 x i8> zeroinitializer, i8 26
  %extract2 = extractelement <2 x i8> zeroinitializer, i8 1
  %xor = xor i8 %extract, %extract2
  ret void
}
