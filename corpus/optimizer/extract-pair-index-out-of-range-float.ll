; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-crash: SIGSEGV at VectorCombinePass::run in vector-combine ;; extractelement fadd
; pass: vector-combine
; bug: optimizer/extract-pair-index-out-of-range
; defuse: shows crash
; defuse: vague-crash SIGSEGV at VectorCombinePass::run in vector-combine
; defuse: tame vector/extractelement
; defuse: hide extractelement in fadd
; defuse: hide constant in vector/extractelement
; defuse: avoid fadd
; defuse: gate optional
; cause: vector-combine dies on an operation of two extracted lanes, one of whose constant indices is far out of range.
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @optimizer_1055() {
entry:
  %v3 = extractelement <4 x float> zeroinitializer, i64 1
  %v4 = extractelement <4 x float> zeroinitializer, i64 8192
  %v5 = fsub float %v3, %v4
  ret void
}
