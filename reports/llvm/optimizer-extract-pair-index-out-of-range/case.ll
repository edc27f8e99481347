; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-crash: SIGSEGV at VectorCombinePass::run in vector-combine ;; and extractelement
; pass: vector-combine
; defuse: shows crash
; defuse: vague-crash SIGSEGV at VectorCombinePass::run in vector-combine
; defuse: tame vector/extractelement
; defuse: hide extractelement in and
; defuse: hide constant in vector/extractelement
; defuse: gate vector-combine
; cause: vector-combine dies on an operation of two extracted lanes, one of whose constant indices is far out of range.
; report: llvm/llvm-project#194355
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %extract = extractelement <2 x i16> zeroinitializer, i16 0
  %extract2 = extractelement <2 x i16> zeroinitializer, i16 -1
  %and = and i16 %extract2, %extract
  ret void
}
